"""Teaching the game a sign by throwing it four times, in a match or as a calibration."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from pygame import FRect

from handmorra.errors import HandmorraError
from handmorra.games import Game
from handmorra.hands import NONE, Hand, Posture, advise
from handmorra.hands.calibrate.calibration import LookalikeError, learnt_signs, teach, with_sign_of
from handmorra.hands.classify.fit import HandFit, family_of, fit_names, untaught_signs
from handmorra.hands.classify.reader import played
from handmorra.hands.identity import FLEXED, MOVED
from handmorra.live.equipment import TrackedFrame
from handmorra.live.plan import Plan
from handmorra.locale import N_, _
from handmorra.reasons import Advice
from handmorra.storage.profiles import DEFAULT_NAME, Profile, stored_profile, update_profile
from handmorra.ui import App
from handmorra.ui.kit import draw_glove, draw_tick, theme
from handmorra.ui.kit.layout import columns, fixed, grid, inset, upto
from handmorra.ui.screens.camera_panel import PERIOD, CameraPanel, SlowBeat, Source, draw_cue
from handmorra.ui.screens.cards import Question
from handmorra.ui.words import person_name, short_name, sign_name

# What each throw is asked to be, and the degrees by which the glove leans to show it.
VIEWS = (
    (N_("Throw it on “Go!” as you do in a match, and hold it."), 0),
    (N_("Again, turned a little to the left."), -21),
    (N_("Again, turned a little to the right."), 21),
    (N_("Once more, aimed at the camera."), 0),
)
# Seconds after the beat: when even a late hand has settled, and when it may let go.
SETTLED, HELD = 0.45, 1.0
# A video shows each sign for so many seconds, by family. The first two are for changing pose.
VIDEO_SECONDS, CHANGING = {"shapes": 11.0, "counts": 8.0}, 2.0
# Seconds by which a video may end before its last sign's time is up: one slow frame.
LAST_FRAME = 0.25
# In the place of a sign, the wish to forget one. No sign may have this name.
FORGET = NONE
Signs = Sequence[str]
# Where the teacher stands, if two people are at the camera.
Side = int | None


async def teach_sign(
    app: App,
    game: Game,
    fit: HandFit,
    *,
    sign: str | None = None,
    profile: str | None = None,
    source: Source = None,
    side: Side = None,
) -> HandFit | None:
    """`fit` with one sign taught, or None if the player gives up. A `profile` keeps the sign."""
    if sign is None:
        title = _titled(_("Which sign will you teach?"), profile)
        sign = await SignPicker(app, game, fit, source, title).watching(side)
    if sign is None or (new := await _learn(app, game, fit, sign, source, profile, side)) is None:
        return None
    app.sounds.play("win")
    if profile is not None:
        _store(app, profile, game, new, [sign])
    return new


async def teach_new_signs(app: App, plan: Plan) -> bool:
    """Whether every player has now taught the signs that only this game has."""
    game = plan.setup.game
    for name in (it.name for it in plan.profiles[: plan.setup.players] if plan.setup.has_camera):
        for sign in untaught_signs(game, _stored(app, name, game)):
            fit = _stored(app, name, game)
            if not await teach_sign(app, game, fit, sign=sign, profile=name, source=plan.source):
                return False
        if untaught_signs(game, _stored(app, name, game)):
            return False
    return True


async def calibrate(app: App, game: Game, profile: str, source: Source = None) -> None:
    """Teach, try and forget any of the game's signs, for as long as the player likes."""
    if isinstance(source, Path):
        return await _calibrate_from_video(app, game, profile, source)
    title = _("Which sign will you teach?")
    try:
        while True:
            fit = _stored(app, profile, game)
            wish = await Trial(app, game, fit, source, _titled(title, profile))
            if wish is None:
                return None
            if wish == FORGET:
                await _forget(app, game, fit, source, profile)
            elif await teach_sign(app, game, fit, sign=wish, profile=profile, source=source):
                title = _("Try it")
    finally:
        # The menu watches the usual camera too, and would only have to open it again.
        if source is not None or app.settings.input != "camera":
            app.close_hand_source()


async def _learn(
    app: App, game: Game, fit: HandFit, sign: str, source: Source, profile: str | None, side: Side
) -> HandFit | None:
    def ask(shown: str, note: str, verb: str) -> Offer:
        title = _titled(_("Teach this sign"), profile)
        return Offer(app, game, fit, source, shown, (title, note, verb)).watching(side)

    if sign in game.taught_signs:
        note = _("Choose a pose for this sign. You will throw it four times.")
        if not await ask(sign, note, _("Start")):
            return None
    while hands := await Throws(app, game, fit, source, sign).watching(side):
        try:
            new = teach(game, sign, hands, fit)
        except LookalikeError as error:
            app.sounds.play("void")
            other = error.rival if error.sign == sign else error.sign
            # Translators: under the name and picture of the sign that the hand was taken for.
            note = _("That looked like this other sign. Make the two more different.")
            if await ask(other, note, _("Try again")):
                continue
            return None
        if fit_names(game)[sign] not in new.substitutes:
            return new
        # Translators: under the name and picture of the sign that is being taught.
        note = _("That is not the usual pose. Should it count as this sign from now on?")
        return new if await ask(sign, note, _("Use my pose")) else None
    return None


async def _forget(app: App, game: Game, fit: HandFit, source: Source, profile: str) -> None:
    learnt = learnt_signs(game, fit)
    if sign := await SignPicker(app, game, fit, source, _("Forget which sign?"), learnt):
        # Translators: {sign} is a label, such as "Paper" or "3 fingers".
        title = _("Forget “{sign}”?").format(sign=sign_name(sign, game))
        loss = _("The game forgets how you show this sign. Your other signs stay.")
        if await Question(app, title, loss, _("Forget")):
            _store(app, profile, game, HandFit(), [sign])


async def _calibrate_from_video(app: App, game: Game, profile: str, video: Path) -> None:
    """Only the command line leads here, and any failure ends the command."""
    fit = _stored(app, profile, game)
    if (samples := await VideoLesson(app, game, fit, video)) is None:
        return
    if not samples:
        seconds = VIDEO_SECONDS[family_of(game)]
        raise HandmorraError(f"No sign was shown for long enough. Show each for {seconds:.0f} s.")
    for sign, hands in samples.items():
        fit = teach(game, sign, hands, fit)
    update_profile(profile, lambda it: _with_signs(it, game, fit, samples), app.warn)


def _titled(title: str, profile: str | None) -> str:
    is_named = profile not in (None, DEFAULT_NAME)
    return f"{short_name(person_name(profile))} · {title}" if profile and is_named else title


def _stored(app: App, profile: str, game: Game) -> HandFit:
    return stored_profile(profile, app.warn).fits.get(family_of(game), HandFit())


def _store(app: App, profile: str, game: Game, fit: HandFit, signs: Collection[str]) -> None:
    with app.reporting():
        update_profile(profile, lambda it: _with_signs(it, game, fit, signs), app.warn)


def _with_signs(profile: Profile, game: Game, new: HandFit, signs: Collection[str]) -> Profile:
    """Only these signs change, since a match or another window may have added to the others."""
    fits = dict(profile.fits)
    fit = fits.pop(family_of(game), HandFit())
    for sign in signs:
        fit = with_sign_of(fit, new, fit_names(game)[sign])
    return replace(profile, fits=fits if fit == HandFit() else fits | {family_of(game): fit})


class Throws(CameraPanel[list[Hand]]):
    """Gives the hands that were held after each beat. A beat with no throw is counted again."""

    def __init__(self, app: App, game: Game, fit: HandFit, source: Source, sign: str) -> None:
        super().__init__(app, game, [fit], source)
        self.sign = sign
        self.beat = SlowBeat(app, self.hand_source.now + PERIOD)
        self._throws: list[list[Hand]] = []
        # Since the last throw: the hand on its way, and then as it is held.
        self._before: list[Posture | None] = []
        self._held: list[Hand] = []
        self._was_still = False

    @property
    def pointable(self) -> Collection[str]:
        return ("back",)

    def update(self) -> None:
        super().update()
        self.beat.update(self.hand_source.now)

    def see(self, seen: TrackedFrame) -> None:
        hand = _usable_hand(self)
        if not SETTLED <= seen.t - self.beat.nearest(seen.t) <= HELD:
            if self._held:
                self._end_throw()
            self._before.append(Posture.from_hand(hand) if hand else None)
        elif hand:
            self._held.append(hand)

    def _end_throw(self) -> None:
        """A hand that only rested in view must not be learnt as the sign."""
        held = Posture.from_hand(self._held[len(self._held) // 2])
        self._was_still = all(
            it and it.distance(held) < MOVED and it.flexing(held) < FLEXED for it in self._before
        )
        if not self._was_still:
            self._throws.append(self._held)
        self._before, self._held = [], []
        if len(self._throws) == len(VIEWS):
            self.finish([hand for throw in self._throws for hand in throw])

    def draw(self) -> None:
        color = theme.GREEN if self._held else None
        picture, card, buttons = self.draw_panel(_("Teach this sign"), color, is_labelled=False)
        view, lean = VIEWS[min(len(self._throws), len(VIEWS) - 1)]
        note = _("Pump your fist, and throw on “Go!”") if self._was_still else _(view)
        heading, share = sign_name(self.sign, self.game), len(self._throws) / len(VIEWS)
        room = draw_cue(self.ui, card, heading, _("Hold it…") if self._held else note, share)
        self.beat.draw(self.canvas, picture, room, self.sign, lean)
        # Translators: "throw" is a noun: the second throw of four.
        words = _("Throw {number} of {count}")
        number = min(len(self._throws) + 1, len(VIEWS))
        self.canvas.title(words.format(number=number, count=len(VIEWS)), buttons, theme.LARGE)


class VideoLesson(CameraPanel[dict[str, list[Hand]]]):
    """Gives the hands of each sign that a video has shown for its whole time."""

    def __init__(self, app: App, game: Game, fit: HandFit, video: Path) -> None:
        super().__init__(app, game, [fit], video)
        self._seconds = VIDEO_SECONDS[family_of(game)]
        self._hands: defaultdict[str, list[Hand]] = defaultdict(list)
        self._t, self._sign = 0.0, game.signs[0]

    def see(self, seen: TrackedFrame) -> None:
        self._t, signs = seen.t, self.game.signs
        self._sign = signs[min(int(seen.t / self._seconds), len(signs) - 1)]
        if seen.t % self._seconds >= CHANGING and (hand := _usable_hand(self)):
            self._hands[self._sign].append(hand)

    def update(self) -> None:
        super().update()
        whole = self.game.signs[: int((self._t + LAST_FRAME) / self._seconds)]
        if self.hand_source.has_ended or whole == self.game.signs:
            self.finish({sign: self._hands[sign] for sign in whole if self._hands[sign]})

    def draw(self) -> None:
        _picture, card, _buttons = self.draw_panel(_("Teach this sign"), is_labelled=False)
        heading, share = sign_name(self._sign, self.game), self._t / self._seconds % 1
        room = draw_cue(self.ui, card, heading, _("Hold it…"), share)
        draw_glove(self.canvas, self._sign, room, theme.RED)


def _usable_hand(panel: Throws | VideoLesson) -> Hand | None:
    """Landmarks outside the picture are guesses."""
    (sight,) = panel.sights
    return sight.hand if sight and advise(sight.hand, None) is not Advice.MOVE_IN else None


class Offer(CameraPanel[bool]):
    """A sign's picture, with a title, a note and the verb of the button that gives True."""

    def __init__(
        self, app: App, game: Game, fit: HandFit, source: Source, sign: str, words: Sequence[str]
    ) -> None:
        super().__init__(app, game, [fit], source)
        self._sign, self._words = sign, words

    def draw(self) -> None:
        (title, note, verb), heading = self._words, sign_name(self._sign, self.game)
        _picture, card, buttons = self.draw_panel(title, is_labelled=False)
        draw_glove(self.canvas, self._sign, draw_cue(self.ui, card, heading, note), theme.RED)
        go, cancel = columns(buttons, [upto(360), upto(360)], 20)
        self.ui.button("go", go, verb, self.gives(True), primary=True, size=28)
        self.ui.button("cancel", cancel, _("Cancel"), self.back, size=28)


class SignPicker(CameraPanel[str]):
    """The one that the hand shows is lit, and those that were taught are ticked."""

    def __init__(
        self, app: App, game: Game, fit: HandFit, source: Source, title: str, signs: Signs = ()
    ) -> None:
        super().__init__(app, game, [fit], source)
        self._fit, self._title, self._signs = fit, title, signs or game.signs

    def draw(self) -> None:
        _picture, card, buttons = self.draw_panel(self._title)
        (sight,), count = self.sights, len(self._signs)
        across = 1 if count <= 6 else 2
        cells = grid(card, across, [upto(130)] * -(-count // across), 12 if count <= 6 else 8)
        for sign, cell in zip(self._signs, cells, strict=False):
            is_lit = sight is not None and played(sight.reading) == sign
            color, ink = (theme.GREEN, theme.INK) if is_lit else (theme.RAISED, theme.CREAM)
            face = inset(self.ui.slab(f"sign-{sign}", cell, self.gives(sign), color), 8, 4)
            is_taught = fit_names(self.game)[sign] in self._fit.examples
            glove, name, tick = columns(face, [fixed(face.h), 1, fixed(30 * is_taught)], 6)
            draw_glove(self.canvas, sign, glove, theme.BLUE)
            self.canvas.title(sign_name(sign, self.game), name, 34 / across**0.7, ink, "left")
            if is_taught:
                draw_tick(self.canvas, tick.center, 28, theme.INK if is_lit else theme.GREEN)
        self._draw_buttons(buttons)

    def _draw_buttons(self, rect: FRect) -> None:
        self.ui.button("cancel", columns(rect, [upto(360)])[0], _("Cancel"), self.back, size=28)


class Trial(SignPicker):
    """A calibration's home, where signs are tried. It gives a sign to teach, or FORGET."""

    def _draw_buttons(self, rect: FRect) -> None:
        done, forget = columns(rect, [upto(360), upto(360)], 20)
        self.ui.button("done", done, _("Done"), self.back, primary=True, size=28)
        can = bool(learnt_signs(self.game, self._fit))
        label = _("Forget a sign")
        self.ui.button("forget", forget, label, self.gives(FORGET), enabled=can, size=28)
