"""The profiles: who is playing, and what the game has learnt of each."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import pygame
from babel.numbers import format_decimal
from pygame import FRect

from handmorra.errors import HandmorraError
from handmorra.games import Game, load_game
from handmorra.hands.classify.fit import HandFit, as_taught, family_of
from handmorra.locale import _, all_of, ngettext, spoken
from handmorra.storage import home, profiles
from handmorra.storage.games import game_by_key
from handmorra.storage.profiles import DEFAULT_NAME, Profile, name_key
from handmorra.ui import App, Flow, Screen
from handmorra.ui.kit import Listing, draw_tick, theme
from handmorra.ui.kit.layout import around, columns, fixed, inset, rows
from handmorra.ui.planning import profile_name
from handmorra.ui.screens.cards import Naming, Question
from handmorra.ui.screens.teaching import calibrate
from handmorra.ui.screens.voice_teaching import teach_voice
from handmorra.ui.words import profile_label, short_name, sign_name

# The game of each family that has all of its signs.
FULLEST = {"shapes": "well", "counts": "morra"}


class Profiles(Screen[None]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._listing = Listing("profiles")
        self._refresh(profile_name(app.settings, 0))

    def enter(self) -> None:
        self._refresh(self._name)

    def update(self) -> None:
        if self._name != self._loaded_name:
            self._load()

    def draw(self) -> None:
        ui, profile = self.ui, self._loaded
        left, right = columns(ui.header(_("Profiles")), [2, 3.8], 18)
        names, new = rows(left, [1, fixed(62)])
        self._listing.draw(ui, names, len(self._names), self._draw_row, lambda row: self._play_as())
        ui.button("new-profile", new, _("New profile"), self._create, hint="N", key=pygame.K_n)
        card, buttons = rows(right, [1, fixed(62)])
        if isinstance(profile, str):
            ui.notice(card, _("This profile cannot be used"), profile)
        else:
            self.canvas.panel(card)
            places = iter(rows(inset(card, 14), 6, 6))
            self._draw_taught(places, profile)
            self._draw_learnt(places, profile)
        play, delete = columns(buttons, [2.4, 1])
        is_open = isinstance(profile, Profile) and not self._is_playing(self._name)
        label = _("Play as this profile")
        ui.button("play-as", play, label, self._play_as, primary=True, enabled=is_open)
        is_stored = profile != Profile(DEFAULT_NAME)
        ui.button("delete", delete, _("Delete"), self._delete, enabled=is_stored)

    @property
    def _name(self) -> str:
        return self._names[self._listing.chosen]

    def _is_playing(self, name: str) -> bool:
        return name_key(name) == name_key(profile_name(self.app.settings, 0))

    def _refresh(self, shown: str) -> None:
        names = profiles.list_profiles()
        self._names = names if DEFAULT_NAME in map(name_key, names) else [DEFAULT_NAME, *names]
        keys = [name_key(name) for name in self._names]
        self._listing.chosen = keys.index(name_key(shown)) if name_key(shown) in keys else 0
        self._load()

    def _load(self) -> None:
        self._loaded_name = self._name
        # The chosen profile, or why it cannot be read.
        self._loaded: Profile | str
        try:
            self._loaded = profiles.chosen_profile(self._name, self.app.warn)
        except HandmorraError as error:
            self._loaded = str(error).replace(f"{home()}{os.sep}", "")

    def _draw_row(self, row: int, rect: FRect) -> None:
        name = self._names[row]
        words, mark = columns(rect, [1, fixed(34)], 4)
        self.canvas.title(profile_label(name), words, theme.NORMAL + 2, align="left")
        if self._is_playing(name):
            self.canvas.disc(mark.center, 17, theme.GOLD)
            draw_tick(self.canvas, mark.center, 20, theme.INK)

    def _draw_part(self, rect: FRect, title: str, state: str) -> FRect:
        """One thing that a profile can hold. Returns the room for the button that changes it."""
        self.canvas.box(rect, theme.INK)
        words, button = columns(inset(rect, 16, 4), [1, fixed(150)])
        above, below = rows(words, [fixed(28), fixed(34)], 0)
        self.canvas.title(title, above, theme.NORMAL, align="left")
        color = theme.GREEN if state else theme.MIST
        self.canvas.text(state or _("Nothing yet"), below, theme.SMALL + 1, color, "left")
        return around(button.center, button.w, 52)

    def _draw_taught(self, places: Iterator[FRect], profile: Profile) -> None:
        for family, title in (("shapes", _("Your signs")), ("counts", _("Your finger counts"))):
            signs = profile.fits.get(family, HandFit()).examples
            taught = all_of([sign if sign.isdigit() else sign_name(sign) for sign in signs])
            place = self._draw_part(next(places), title, taught)
            self.ui.button(family, place, _("Teach"), partial(self._teach, calibrate, family))
        numbers = all_of([*map(str, profile.voice.numbers)]) if profile.voice else ""
        place = self._draw_part(next(places), _("Your own words"), numbers)
        self.ui.button("voice", place, _("Teach"), partial(self._teach, teach_voice, "counts"))

    def _draw_learnt(self, places: Iterator[FRect], profile: Profile) -> None:
        throws, games = sum(it.throws_learnt for it in profile.fits.values()), len(profile.memories)
        looks = ngettext("{count} throw remembered", "{count} throws remembered", throws)
        known = ngettext(
            "Sibyl knows them in {count} game", "Sibyl knows them in {count} games", games
        )
        late = _("Throws are seen {count} s after the beat")
        timing = late if profile.delay > 0 else _("Throws are seen {count} s before the beat")
        reset = partial(self._change, lambda old: replace(old, delay=0.0))
        for id, title, words, count, forget in (
            ("throws", _("Learnt in play"), looks, throws, self._forget_throws),
            ("timing", _("Timing"), timing, round(abs(profile.delay), 2), reset),
            ("habits", _("Habits"), known, games, self._forget_habits),
        ):
            state = words.format(count=format_decimal(count, locale=spoken())) if count else ""
            place = self._draw_part(next(places), title, state)
            self.ui.button(id, place, _("Forget"), forget, enabled=bool(count))

    def _play_as(self) -> None:
        if isinstance(self._loaded, Profile):
            self.app.remember(profiles=(self._name, *self.app.settings.profiles[1:]))

    def _change(self, change: Callable[[Profile], Profile]) -> None:
        profiles.update_profile(self._name, change, self.app.warn)
        self._load()

    async def _create(self) -> None:
        known = {name: profile_label(name) for name in self._names}
        if name := await Naming(self.app, _("New profile"), known, may_pick=False):
            profiles.update_profile(name, lambda new: new, self.app.warn)
            self._refresh(name)
            self._play_as()

    async def _forget_throws(self) -> None:
        after = _("Your hand will be read as it was taught, until it is learnt anew.")
        if await Question(self.app, _("Forget these throws?"), after, _("Forget")):
            self._change(lambda old: replace(old, fits=as_taught(old.fits)))

    async def _forget_habits(self) -> None:
        after = _("Sibyl will know nothing of how you play, in any game.")
        if await Question(self.app, _("Forget these habits?"), after, _("Forget")):
            self._change(lambda old: replace(old, memories={}))

    async def _delete(self) -> None:
        title = _("Delete {name}?").format(name=short_name(profile_label(self._name)))
        lost = _("Its record and all that it has been taught are lost. Its replays are kept.")
        if await Question(self.app, title, lost, _("Delete")):
            gone, seated = name_key(self._name), self.app.settings.profiles
            profiles.delete_profile(self._name)
            kept = (DEFAULT_NAME if name_key(name) == gone else name for name in seated)
            self.app.remember(profiles=tuple(kept))
            self._refresh(profile_name(self.app.settings, 0))

    def _teach(self, flow: Callable[[App, Game, str], Flow], family: str) -> Flow:
        """For the chosen game if it is of this family, so that only its signs are asked for."""
        game = game_by_key(self.app.settings.game)
        game = game if family_of(game) == family else load_game(FULLEST[family])
        return flow(self.app, game, self._name)
