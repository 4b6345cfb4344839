"""The lesson before a first match of morra, played by the real referee on the match's table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pygame

from handmorra.games import Game
from handmorra.hands.calibrate.delay import usual_lateness
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.locale import _, ngettext
from handmorra.opponents.opponent import Opponent
from handmorra.referee import MAX_POINTS, MIN_TEMPO, Guess, Pause, Resume, Round, Setup, Tempo
from handmorra.storage.profiles import update_profile
from handmorra.theory.mixes import Floats, equilibrium_mix
from handmorra.ui import App, Screen
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import columns, fixed, inset, rows, upto
from handmorra.ui.match.figures import input_for
from handmorra.ui.match.table import Table
from handmorra.ui.screens.rules import draw_morra_round, example_round
from handmorra.ui.words import call_prompt, number_word

# Seconds for which a round stays on the table before a card explains it.
LAST_LOOK = 1.2


@dataclass(frozen=True)
class GuidedRound:
    """The player is asked to `show` some fingers, and the tutor `answers` and `guesses`."""

    show: int
    answers: int
    guesses: int
    # Whether the tutor gives its fingers away. The player then has to call them right.
    is_told: bool


# The player scores in the first, and sees the rival's call come true in the second.
GUIDED = (
    GuidedRound(show=2, answers=3, guesses=1, is_told=True),
    GuidedRound(show=1, answers=2, guesses=1, is_told=False),
)
# Throws a minute, for each of the rounds that follow.
BUILD_UP = (30, 30, 45, 45, 60, 60, 60)


class Tutor(Opponent):
    def __init__(self, game: Game, has_beat: bool) -> None:
        super().__init__(game)
        assert game.calling
        self._calling = game.calling
        self.rounds = len(GUIDED) + (len(BUILD_UP) if has_beat else 0)
        self.passed = 0

    @property
    def guided(self) -> GuidedRound | None:
        return GUIDED[self.passed] if self.passed < len(GUIDED) else None

    @property
    def tempo(self) -> int:
        """For the coming round, once the guided ones are over."""
        return BUILD_UP[min(max(self.passed - len(GUIDED), 0), len(BUILD_UP) - 1)]

    @property
    def is_done(self) -> bool:
        return self.passed >= self.rounds

    def mix(self) -> Floats:
        if self.guided is None:
            return equilibrium_mix(self.game)
        move = self.game.move_from(str(self.guided.answers), guess=self.guided.guesses)
        return np.eye(len(self.game.moves))[self.game.moves.index(move)]

    def _learn(self, own: int, other: int) -> None:
        is_right = self._calling.is_right(self.game.moves[other], self.game.moves[own])
        self.passed += is_right or not (self.guided and self.guided.is_told)


async def give_lesson(app: App, plan: Plan) -> bool | None:
    """Whether it was finished, and not skipped. None if the player goes back."""
    with Rounds(app, plan) as rounds:
        setup = rounds.table.view.setup
        # Whoever has chosen to shout does so at once.
        goes_on = setup.calls == "voice" or await Explanation(app, rounds)
        while goes_on and not rounds.tutor.is_done:
            goes_on = await rounds and await Explanation(app, rounds)
        timings = [it.timing[0] for it in rounds.table.view.rounds if it.timing[0] is not None]
        if goes_on and setup.is_on_beat and (lateness := usual_lateness(timings)) is not None:
            keep_delay(app, plan, setup.delay + lateness)
        return goes_on


def keep_delay(app: App, plan: Plan, delay: float) -> None:
    with app.reporting():
        name = plan.profiles[0].name
        update_profile(name, lambda it: replace(it, delay=round(delay, 3)), app.warn)


class Rounds(Screen[bool | None]):
    """Plays on, and gives True when there is a round to explain. False skips the lesson."""

    def __init__(self, app: App, plan: Plan) -> None:
        super().__init__(app)
        self.tutor = Tutor(plan.setup.game, plan.setup.is_on_beat)
        hands = app.hand_source(plan.source)
        self.session = Session.open(_lesson_plan(plan, self.tutor), app.warn, app.equipment, hands)
        self.table = Table(app, self.session)
        self.table.view.goal = _("Lesson")
        # The task that was last set, which stays over its round, and when that is explained.
        self._task = ""
        self._card_at: float | None = None
        self._is_held = False

    @property
    def pointable(self) -> Collection[str]:
        return self.table.pointable("skip")

    def enter(self) -> None:
        if self._is_held:
            self.table.send(Resume())
        self._task = _task(self.table.view.setup, self.tutor.guided)
        self._card_at, self._is_held = None, False

    def update(self) -> None:
        tutor, view = self.tutor, self.table.view
        if any(isinstance(event, Round) for event in self.table.update()):
            if tutor.guided is None:
                self.table.send(Tempo(tutor.tempo))
            if tutor.is_done or tutor.passed <= len(GUIDED):
                self._card_at = self.app.now + min(LAST_LOOK, view.period / 2)
                # At once, or a hand that closes before the card comes would be another throw.
                self._hold()
        if self._card_at is not None:
            view.pause = None  # The table goes on showing the round's verdict.
            if self.app.now >= self._card_at:
                self.finish(True)
        if self.table.snapshot.is_idle:
            self.finish(None)

    def update_covered(self) -> None:
        self._hold()
        self.table.update()

    def on_key(self, event: pygame.Event) -> bool:
        """The tutor sets the tempo, so only a guess is passed on."""
        given = input_for(self.table.snapshot, self.table.view, event.key)
        return isinstance(given, Guess) and self.table.key(event)

    def close(self) -> None:
        self.session.close()

    def draw(self) -> None:
        banner, table = rows(self.canvas.area.inflate(0, 12), [fixed(70), 1], 12)
        self.canvas.box(banner, theme.CREAM)
        self.canvas.text(self._task, inset(banner, 16, 2), 26, theme.INK)
        skip = self.table.draw(self.ui, table, (0, 130))[1]
        self.ui.button("skip", skip, _("Skip"), self.gives(False), focusable=False)

    def _hold(self) -> None:
        if not self._is_held:
            self._is_held = True
            self.table.send(Pause())


class Explanation(Screen[bool | None]):
    """The last round as a picture, and what to do in the next. False skips the lesson."""

    def __init__(self, app: App, rounds: Rounds) -> None:
        super().__init__(app)
        self._tutor, self._table, self._setup = rounds.tutor, rounds.table, rounds.table.view.setup

    def update(self) -> None:
        if self._table.snapshot.is_idle:
            self.finish(None)

    def draw(self) -> None:
        canvas, ui, tutor, game = self.canvas, self.ui, self._tutor, self._setup.game
        body = ui.header(_("{game}: a lesson").format(game=game.shown_title))
        stage, buttons = rows(body, [1, fixed(62)], 16)
        left, right = columns(stage, [5, 4], 16)
        canvas.panel(left)
        caption, picture = rows(inset(left, 22, 14), [fixed(30), 1], 4)
        played = self._table.view.rounds[-1:]
        canvas.text(_("That round") if played else _("For example"), caption, color=theme.MIST)
        moves = played[0].moves if played else example_round(game)
        draw_morra_round(canvas, picture, game, moves, self._setup.seat(1).name)
        canvas.panel(right)
        title, words, bar = rows(inset(right, 20, 16), [fixed(76), 1, fixed(18)], 4)
        heading, *notes = self._words(is_retry=bool(played))
        canvas.title(heading, title, 38, theme.GOLD)
        canvas.text("\n\n".join(notes), words, 28)
        ui.meter(bar, tutor.passed / tutor.rounds)
        go, skip = columns(buttons, [upto(360), upto(360 * (not tutor.is_done))], 20)
        label = _("Play") if tutor.is_done else _("Ready")
        ui.button("go", go, label, self.gives(True), primary=True, size=28)
        if not tutor.is_done:
            ui.button("skip", skip, _("Skip and play"), self.gives(False), size=28)

    def _words(self, is_retry: bool) -> Sequence[str]:
        setup, guided = self._setup, self._tutor.guided
        if self._tutor.is_done:
            return _("You can play"), *setup.game.rules[2:4]
        if guided is None:
            how = _("Show any fingers on each beat, and close your hand between beats.")
            return _("Now the beat"), how, _("The rounds no longer stop, and they get faster.")
        heading = _("Once more") if is_retry else _("An easy round")
        heading = heading if guided.is_told else _("Now guess")
        return heading, call_prompt(setup), _task(setup, guided)


def _task(setup: Setup, guided: GuidedRound | None) -> str:
    is_total = bool(setup.game.calling and setup.game.calling.is_total)
    own = _("Make your own call.") if is_total else _("Make your own guess.")
    if guided is None:
        return _("Show any fingers on each beat.") + " " + own
    n = guided.show
    show = {
        "beat": ngettext("On “Go!” show {count} finger.", "On “Go!” show {count} fingers.", n),
        # A held sign counts only once the hand has changed.
        "hold": ngettext(
            "Close your hand, then show {count} finger.",
            "Close your hand, then show {count} fingers.",
            n,
        ),
        "pump": ngettext("Throw {count} finger.", "Throw {count} fingers.", n),
    }[setup.trigger].format(count=n)
    if not guided.is_told:
        return f"{show} {own}"
    if setup.calls == "voice" and is_total:
        # Translators: {number} counts the rival's fingers, and {word} is the number to shout.
        call = _("{rival} will show {number}. That makes {call}, so shout “{word}”!")
    elif setup.calls == "voice":
        call = _("{rival} will show {number}, so shout “{word}”!")
    elif setup.calls == "keys":
        call = _("{rival} will show {number}, so press {number}.")
    elif setup.calling_side == "left":
        call = _("{rival} will show {number}, so hold up {number} with your left hand.")
    else:
        call = _("{rival} will show {number}, so hold up {number} with your right hand.")
    total = guided.answers + n * is_total
    told = {"rival": setup.seat(1).name, "number": guided.answers, "call": total}
    return f"{show} {call.format(**told, word=number_word(setup, total))}"


def _lesson_plan(plan: Plan, tutor: Tutor) -> Plan:
    """The first player against the tutor, in a match that counts for nothing and never ends."""
    setup = replace(
        plan.setup,
        game=replace(plan.setup.game, stalemate_rounds=None),
        opponent="equilibrium",
        points=MAX_POINTS,
        tempo=MIN_TEMPO,
        players=1,
        computers=1,
        teams=False,
        endurance=False,
    )
    return Plan(
        setup=setup,
        source=plan.source,
        profiles=plan.profiles[:1],
        strategy=lambda game, seed: tutor,
        is_recorded=False,
    )
