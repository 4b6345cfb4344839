"""The lesson before a first match of morra, played by the real referee on the match's board."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

import numpy as np
import pygame

from handmorra.games import Game
from handmorra.live.plan import Plan
from handmorra.live.session import Session
from handmorra.opponents.opponent import Opponent
from handmorra.referee.events import Event, Paused, Round
from handmorra.referee.inputs import Guess, Pause, Resume, Tempo
from handmorra.referee.setup import MAX_POINTS, MIN_TEMPO
from handmorra.theory.mixes import Floats, equilibrium_mix
from handmorra.ui.app import App, Scene
from handmorra.ui.kit import theme
from handmorra.ui.kit.layout import columns, cut_bottom, cut_left, cut_right, cut_top, inset
from handmorra.ui.match.announcer import Announcer
from handmorra.ui.match.board import Board
from handmorra.ui.match.figures import input_for
from handmorra.ui.match.footer import CALLS_HEIGHT, draw_calls
from handmorra.ui.match.view import MatchView, Steady, moment_of, pointable_in_play
from handmorra.ui.scenes.practice import keep_delay, usual_lateness
from handmorra.ui.scenes.rules import draw_morra_round, example_round
from handmorra.ui.words import call_prompt, number_word, sign_name

# Seconds for which a round stays on the board before a card explains it.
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


class MorraLessonScene(Scene):
    """Leaves the stack and tells `then` whether the lesson was finished, and not skipped."""

    def __init__(self, app: App, plan: Plan, then: Callable[[bool], None]) -> None:
        super().__init__(app)
        game = plan.setup.game
        assert game.calling
        self._game, self._calling, self._then = game, game.calling, then
        self.tutor = Tutor(game, plan.setup.is_on_beat)
        self.session = Session.open(
            _lesson_plan(plan, self.tutor), app.warn, app.equipment, app.hand_source(plan.source)
        )
        self.snapshot = self.session.snapshot()
        self._setup = self.session.plan.setup
        self._view = MatchView(self._setup)
        self._view.goal = "Lesson"
        self._board, self._advice = Board(), Steady()
        self._announcer = Announcer(app.sounds, self._view)
        # When the card between two rounds comes up, or None while they go on.
        self._card_at: float | None = app.now
        self._is_retry = False
        # The task that was last set. It stays over its round until the next card.
        self._banner = ""
        self._is_held = False
        if self._setup.calls == "voice":
            self._card_at, self._banner = None, self._task()

    @property
    def pointable(self) -> Collection[str] | None:
        return None if self._has_card else pointable_in_play(self.snapshot, "skip")

    @property
    def _has_card(self) -> bool:
        return self._card_at is not None and self.app.now >= self._card_at

    def update(self) -> None:
        # Play stops at once, or a hand that closes before the card comes would be another throw.
        if self._card_at is not None and not self._is_held:
            self._is_held = True
            self.session.send(Pause())
        self.snapshot = self.session.pump()
        for event in self.snapshot.events:
            self._take(event)
        self._announcer.follow(self.snapshot)
        if self.snapshot.is_idle:
            self.app.pop()

    def on_key(self, event: pygame.Event) -> bool:
        given = input_for(self.snapshot, self._view, event.key)
        if isinstance(given, Guess):
            self.session.send(given)
        return isinstance(given, Guess)

    def close(self) -> None:
        self.session.close()

    def draw(self) -> None:
        if self._has_card:
            self._draw_card()
            return
        footer, rest = cut_bottom(self.canvas.area.inflate(0, 12), CALLS_HEIGHT, 10)
        banner, table = cut_top(rest, 58, 8)
        skip, banner = cut_right(banner, 150)
        self.canvas.box(banner, theme.CREAM)
        self.canvas.text(self._banner, inset(banner, 16, 2), 25, theme.INK)
        moment = moment_of(self.snapshot, self._view, self.app.now, self._advice)
        moment = replace(moment, reduce_motion=self.app.settings.reduce_motion)
        self._board.draw(self.ui, table, self._view, moment)
        if guess := draw_calls(self.ui, footer, self.snapshot, self._view):
            self.session.send(guess)
        if self.ui.button("skip", skip, "Skip", focusable=False):
            self._leave()

    def _draw_card(self) -> None:
        canvas, ui, tutor = self.canvas, self.ui, self.tutor
        body = ui.header(f"{self._game.title}: a lesson")
        picture, side = columns(body, [1.25, 1], 20)
        canvas.panel(picture)
        caption, picture = cut_top(inset(picture, 22, 14), 30, 4)
        played = self._view.rounds[-1].moves if self._view.rounds else None
        canvas.text("That round" if played else "For example", caption, theme.NORMAL, theme.MIST)
        moves = played or example_round(self._game)
        draw_morra_round(canvas, picture, self._game, moves, self._setup.seat(1).name)
        buttons, words = cut_bottom(side, 62, 16)
        canvas.panel(words)
        title, words = cut_top(inset(words, 22), 50)
        bar, words = cut_bottom(words, 14)
        heading, text = self._card_words()
        canvas.title(heading, title, 36, theme.GOLD)
        canvas.text(text, words, 30, align="left", top=True)
        ui.meter(bar, tutor.passed / tutor.rounds)
        go, skip = cut_left(buttons, buttons.w * 0.64) if not tutor.is_done else (buttons, None)
        if ui.button("go", go, "Play" if tutor.is_done else "Ready", primary=True, size=28):
            self._go_on()
        if skip and ui.button("skip", skip, "Skip"):
            self._leave()

    def _card_words(self) -> tuple[str, str]:
        guided, rival = self.tutor.guided, self._setup.seat(1).name
        if self.tutor.is_done:
            return "You can play", f"{self._game.rules[2]}\n\n{self._game.rules[3]}"
        if guided is None:
            words = "Show any fingers on each beat, and close your hand between beats."
            return "Now the beat", f"{words}\n\nThe rounds no longer stop, and they get faster."
        if not guided.is_told:
            words = f"This time {rival} keeps it secret, so you have to guess."
            return "Now guess", f"{self._task()}\n\n{words}\n\n{call_prompt(self._setup)}"
        heading = "Once more" if self._is_retry else "An easy round"
        return heading, f"{call_prompt(self._setup)}\n\n{self._task()}"

    def _task(self) -> str:
        guided, setup = self.tutor.guided, self._setup
        call = "call" if self._calling.is_total else "guess"
        if guided is None:
            return f"Show any fingers on each beat, and make your {call}."
        # A held sign counts only once the hand has changed.
        cues = {"beat": "On “Go!” show", "hold": "Close your hand, then show"}
        when = cues.get(setup.trigger, "Show")
        show = f"{when} {sign_name(str(guided.show)).lower()}"
        if not guided.is_told:
            return f"{show}, and make your own {call}."
        told, total = guided.answers, guided.show + guided.answers
        if setup.calls == "voice" and self._calling.is_total:
            shout = f"That makes {total}, so shout “{number_word(setup, total)}”!"
            return f"{setup.seat(1).name} will show {told}. {when} {guided.show}. {shout}"
        how = {
            "keys": f"press {told}",
            "hand": f"hold up {told} with your {setup.calling_side} hand",
            "voice": f"shout “{number_word(setup, told)}”",
        }
        return f"{setup.seat(1).name} will show {told}, so {how[setup.calls]}. {show}."

    def _take(self, event: Event) -> None:
        tutor = self.tutor
        if isinstance(event, Paused) and self._card_at is not None:
            # The board keeps the round's verdict, and counts in again after the card.
            self._view.is_counting_in = True
            return
        self._view.apply(event, self.app.now)
        self._announcer.announce(event)
        if not isinstance(event, Round):
            return
        self._is_retry = tutor.passed == 0
        if tutor.is_done or tutor.passed <= len(GUIDED):
            self._card_at = self.app.now + min(LAST_LOOK, self._view.period / 2)
        if tutor.guided is None:
            self.session.send(Tempo(tutor.tempo))

    def _go_on(self) -> None:
        if not self.tutor.is_done:
            self._card_at, self._banner, self._is_held = None, self._task(), False
            self.session.send(Resume())
            return
        timings = [it.timing[0] for it in self._view.rounds if it.timing[0] is not None]
        if self._setup.is_on_beat and (lateness := usual_lateness(timings)) is not None:
            keep_delay(self.app, self.session.plan.profiles[0].name, self._setup.delay + lateness)
        self._leave()

    def _leave(self) -> None:
        # The match may need the microphone, so it is freed before the scene is.
        self.session.close()
        self.app.pop()
        self._then(self.tutor.is_done)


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
