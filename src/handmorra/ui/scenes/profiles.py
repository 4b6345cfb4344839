"""The profiles: who plays as whom, and what the game has learnt of each."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import pygame
from pygame import FRect

from handmorra.errors import HandmorraError
from handmorra.games import Game, load_game
from handmorra.hands.classify.fit import HandFit, as_taught, family_of
from handmorra.opponents.rivals import RIVALS
from handmorra.referee.setup import MAX_SEATS
from handmorra.storage import profiles
from handmorra.storage.games import game_by_key
from handmorra.storage.profiles import DEFAULT_NAME, MAX_NAME, Profile, name_key, name_problem
from handmorra.ui.app import App, Scene
from handmorra.ui.kit import layout, theme
from handmorra.ui.kit.controls import ENTER_KEYS
from handmorra.ui.kit.listing import Listing
from handmorra.ui.kit.marks import draw_tick
from handmorra.ui.kit.notice import Question, draw_notice
from handmorra.ui.planning import profile_name
from handmorra.ui.scenes.calibrating.hand import HandCalibration
from handmorra.ui.scenes.calibrating.voice import VoiceCalibration
from handmorra.ui.words import sentence

# The game of each family that has all of its signs.
FULLEST = {"shapes": "well", "counts": "morra"}
# The one rival who remembers a player.
READER = RIVALS["adaptive"].name


@dataclass(frozen=True)
class _Lesson:
    """One thing that a profile can hold, and the button that changes it."""

    id: str
    title: str
    state: str
    is_learnt: bool
    verb: str
    # None while there is nothing to do.
    act: Callable[[], None] | None


class ProfilesScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._listing = Listing("profiles")
        self._names: list[str] = []
        # A profile, or why it cannot be read.
        self._loaded: dict[str, Profile | str] = {}
        # The name being typed for a new profile.
        self._typed: str | None = None

    def enter(self) -> None:
        self._refresh(self._name if self._names else profile_name(self.app.settings, 0))

    def draw(self) -> None:
        is_naming = self._typed is not None
        with self.ui.inert(is_naming):
            body = self.ui.header("Profiles")
            left, right = layout.columns(body, [2, 3.6], 18)
            self._draw_list(left)
            self._draw_profile(right)
        if is_naming:
            self._draw_naming()

    @property
    def _name(self) -> str:
        return self._names[min(self._listing.chosen, len(self._names) - 1)]

    @property
    def _seated(self) -> list[str]:
        """Each person's profile, by seat."""
        settings = self.app.settings
        known = {name_key(name): name for name in self._names}
        chosen = [known.get(name_key(name), DEFAULT_NAME) for name in settings.profiles]
        return (chosen + [DEFAULT_NAME] * MAX_SEATS)[: max(1, settings.players)]

    def _refresh(self, shown: str) -> None:
        names = profiles.list_profiles()
        self._names = names if DEFAULT_NAME in map(name_key, names) else [DEFAULT_NAME, *names]
        self._loaded = {}
        keys = [name_key(name) for name in self._names]
        if name_key(shown) in keys:
            self._listing.chosen = keys.index(name_key(shown))

    def _draw_list(self, rect: FRect) -> None:
        button, rect = layout.cut_bottom(rect, theme.CONTROL_HEIGHT)
        if self._listing.draw(self.ui, rect, len(self._names), self._draw_row):
            self._seat(0, self._name)
        if self.ui.button("new-profile", button, "New profile", hint="N", key=pygame.K_n):
            self._typed, self.ui.focus = "", "name"

    def _draw_row(self, row: int, rect: FRect) -> None:
        name, seated = self._names[row], self._seated
        for seat in reversed([seat for seat, taken in enumerate(seated) if taken == name]):
            words = "Playing" if len(seated) == 1 else str(seat + 1)
            badge, rect = layout.cut_right(rect, 96 if len(seated) == 1 else 36, 4)
            color = theme.SEAT_COLORS[seat]
            self.canvas.pill(
                words, layout.inset(badge, 0, (badge.h - 28) / 2), 17, theme.INK, color
            )
        self.canvas.title(name, rect, theme.NORMAL + 2, align="left")

    def _draw_profile(self, rect: FRect) -> None:
        name = self._name
        buttons, card = layout.cut_bottom(rect, theme.CONTROL_HEIGHT)
        profile = self._load(name)
        seats, delete = layout.columns(buttons, [4.2, 1], 8)
        seated = self._seated
        size = theme.NORMAL if seats.w / len(seated) > 130 else theme.SMALL + 1
        for seat, cell in enumerate(layout.columns(seats, len(seated), 6)):
            label = "Play as this profile" if len(seated) == 1 else f"Player {seat + 1}"
            is_open = seated[seat] != name and isinstance(profile, Profile)
            if self.ui.button(
                f"seat-{seat}", cell, label, primary=True, enabled=is_open, size=size
            ):
                self._seat(seat, name)
        if isinstance(profile, str):
            draw_notice(self.ui, card, "This profile cannot be used", profile)
        else:
            self.canvas.panel(card)
            title, rest = layout.cut_top(layout.inset(card, 22, 16), 52, 8)
            self.canvas.title(name, title, 36, theme.GOLD, "left")
            for lesson, cell in zip(self._lessons(profile), layout.rows(rest, 6, 6), strict=True):
                self._draw_lesson(cell, lesson)
        if self.ui.button("delete", delete, "Delete", enabled=profile != Profile(DEFAULT_NAME)):
            lost = "Its record and all that it has been taught are lost. Its recordings are kept."
            self.question = Question(f"Delete {name}?", lost, "Delete", self._delete)

    def _draw_lesson(self, rect: FRect, lesson: _Lesson) -> None:
        canvas = self.canvas
        canvas.box(rect, theme.INK)
        mark, rest = layout.cut_left(layout.inset(rect, 12, 4), 44, 8)
        button, words = layout.cut_right(rest, 124)
        if lesson.is_learnt:
            canvas.disc(mark.center, 17, theme.GREEN)
            draw_tick(canvas, mark.center, 20, theme.INK)
        else:
            canvas.ring(mark.center, 17, 3, theme.RAISED)
        title, state = layout.rows(layout.around(words.center, words.w, min(words.h, 58)), 2, 0)
        canvas.title(lesson.title, title, 25, align="left")
        canvas.text(lesson.state, state, theme.SMALL + 1, theme.MIST, "left")
        place, act = layout.around(button.center, button.w, 48), lesson.act
        if self.ui.button(lesson.id, place, lesson.verb, enabled=bool(act)) and act:
            act()

    def _lessons(self, profile: Profile) -> list[_Lesson]:
        numbers = profile.voice.numbers if profile.voice else ()
        words = f"Words for {', '.join(map(str, numbers))}" if numbers else "Built-in words only"
        side = "after" if profile.delay > 0 else "before"
        timing = f"Throws are seen {abs(profile.delay):.2f} s {side} the beat"
        throws = sum(fit.throws_learnt for fit in profile.fits.values())
        count = len(profile.memories)
        habits = f"{READER} knows them in {count} game{'s' * (count != 1)}"
        return [
            self._hand_lesson(profile, "shapes", "Shapes"),
            self._hand_lesson(profile, "counts", "Finger counts"),
            _Lesson(
                "throws",
                "Learnt in play",
                f"How {throws} of their throws looked" if throws else "No throw yet",
                bool(throws),
                "Forget",
                self._ask_to_forget_throws if throws else None,
            ),
            _Lesson("voice", "Voice", words, bool(numbers), "Teach", self._teach_voice),
            _Lesson(
                "timing",
                "Timing",
                timing if profile.delay else "Not measured yet: a game's practice does it",
                bool(profile.delay),
                "Reset",
                self._reset_timing if profile.delay else None,
            ),
            _Lesson(
                "habits",
                "Habits",
                habits if profile.memories else f"{READER} knows none of them yet",
                bool(profile.memories),
                "Forget",
                self._ask_to_forget if profile.memories else None,
            ),
        ]

    def _hand_lesson(self, profile: Profile, family: str, title: str) -> _Lesson:
        fit = profile.fits.get(family, HandFit())
        signs = [f"{sign} (own pose)" if sign in fit.substitutes else sign for sign in fit.examples]
        state = sentence(", ".join(signs)) if signs else "Not taught yet"
        teach = partial(self._teach_hand, family)
        return _Lesson(family, title, state, bool(signs), "Teach", teach)

    def _draw_naming(self) -> None:
        ui, canvas = self.ui, self.canvas
        canvas.veil()
        card = layout.around(canvas.whole.center, 640, 290)
        canvas.panel(card, theme.GOLD, 4)
        title, field, note, buttons = layout.rows(layout.inset(card, 28, 24), [48, 54, 44, 54])
        canvas.title("New profile", title, 34)
        self._typed = ui.text_field("name", field, "Name", self._typed or "", MAX_NAME)
        name = self._typed.strip()
        is_taken = name_key(name) in map(name_key, self._names)
        problem = "there is one of that name" if is_taken else name_problem(name)
        if problem and name:
            canvas.text(f"That name will not do: {problem}.", note, 21, theme.RED)
        else:
            canvas.text("It keeps one player's hand, voice and record.", note, 21, theme.MIST)
        is_entered = ui.focus == "name" and ui.take_key(*ENTER_KEYS) and not problem
        cancel, create = layout.columns(buttons, 2, 20)
        if ui.button("cancel", cancel, "Cancel", hint="Esc", key=pygame.K_ESCAPE):
            self._typed = None
        if ui.button("create", create, "Create", primary=True, enabled=not problem) or is_entered:
            self._typed = None
            if self._change(lambda new: new, name):
                self._seat(0, name)

    def _load(self, name: str) -> Profile | str:
        if name not in self._loaded:
            try:
                self._loaded[name] = profiles.chosen_profile(name, self.app.warn)
            except HandmorraError as error:
                self._loaded[name] = str(error)
        return self._loaded[name]

    def _seat(self, seat: int, name: str) -> None:
        if isinstance(self._load(name), Profile):
            seated = self._seated
            seated[seat] = name
            self.app.remember(profiles=(*seated, *self.app.settings.profiles[len(seated) :]))

    def _change(self, change: Callable[[Profile], Profile], name: str | None = None) -> bool:
        name = name or self._name
        with self.app.reporting():
            profiles.update_profile(name, change, self.app.warn)
            self._refresh(name)
            return True
        return False

    def _reset_timing(self) -> None:
        self._change(lambda old: replace(old, delay=0.0))

    def _ask_to_forget_throws(self) -> None:
        forget = partial(self._change, lambda old: replace(old, fits=as_taught(old.fits)))
        after = f"The hand of {self._name} will be read as it was taught, until it is learnt anew."
        self.question = Question("Forget these throws?", after, "Forget", forget)

    def _ask_to_forget(self) -> None:
        forget = partial(self._change, lambda old: replace(old, memories={}))
        after = f"{READER} will meet {self._name} as a stranger, in every game."
        self.question = Question("Forget these habits?", after, "Forget", forget)

    def _delete(self) -> None:
        gone, seated = name_key(self._name), self.app.settings.profiles
        kept = tuple(DEFAULT_NAME if name_key(name) == gone else name for name in seated)
        with self.app.reporting():
            profiles.delete_profile(self._name)
            self.app.remember(profiles=kept)
            self._refresh(self._seated[0])

    def _game_of(self, family: str) -> Game:
        """The chosen game if it is of this family, so that only its signs are asked for."""
        game = game_by_key(self.app.settings.game)
        return game if family_of(game) == family else load_game(FULLEST[family])

    def _teach_hand(self, family: str) -> None:
        self.app.push(HandCalibration(self.app, self._game_of(family), self._name))

    def _teach_voice(self) -> None:
        self.app.push(VoiceCalibration(self.app, self._game_of("counts"), self._name))
