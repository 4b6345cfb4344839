"""The last verdict, in words or as morra's sum, and the last few throws."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from handmorra.games import Game
from handmorra.reasons import Cause
from handmorra.referee.events import Correction, Round, Void
from handmorra.referee.setup import Setup
from handmorra.ui.kit import layout, theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.glove import draw_glove
from handmorra.ui.kit.marks import draw_cross, draw_equals, draw_tick
from handmorra.ui.kit.theme import Color
from handmorra.ui.match.view import MatchView, Moment
from handmorra.ui.words import call_prompt, sentence, short_name
from handmorra.wording import explained

HEADLINE_WIDTH = 290
# Seconds for the headline to drop into place.
DROP = 0.22
CHIP_WIDTH, CHIP_GAP = 98, 10
ROUNDS_SHOWN = 8
# Where it is not enough to show a hand again.
_REMEDIES = {
    Cause.NOT_THROWN: "Move your hand to go on",
    Cause.SLOW_TRACKING: "Turn on a light, or close other programs",
}

TILE_WIDTH = 84
CAPTION = 26


class Headline(NamedTuple):
    """The coloured plate at the left of the verdict."""

    words: str
    color: Color
    draw_mark: Callable[[Canvas, layout.Point, float, Color], None] | None = None


def headline_of(setup: Setup, played: Round) -> Headline:
    if played.scorer is None:
        return Headline("Tied", theme.MIST, draw_equals)
    scorer = setup.seat(played.scorer)
    if scorer.is_you:
        return Headline("You won", theme.GREEN, draw_tick)
    if any(setup.seat(seat).is_you for seat in played.seats):
        return Headline("You lost", theme.RED, draw_cross)
    return Headline(f"{short_name(scorer.name)} scores", theme.SEAT_COLORS[scorer.number])


def draw_verdict(
    canvas: Canvas, rect: FRect, view: MatchView, moment: Moment, are_hands_open: bool
) -> None:
    """A round's reason stays in its place once its hands have closed, to be read at any tempo."""
    canvas.box(rect, theme.INK)
    is_asking = bool(moment.asking) and not (are_hands_open or view.end)
    verdict, game = view.verdict, view.setup.game
    drop = 1 - layout.overshoot(moment.motion_since(view.verdict_at) / DROP) if verdict else 0
    is_round_told = isinstance(verdict, Round) and not (is_asking or view.pause)
    is_past = is_round_told and (bool(view.revealed) or not (are_hands_open or view.is_brisk))
    if is_round_told and isinstance(verdict, Round) and game.calling:
        # Once the hands have closed, a change of players matters more than the last figures.
        is_change_told = not are_hands_open and _who_is_next(view, verdict)
        if not is_change_told:
            draw_reckoning(canvas, rect.move(0, -6 * drop), view.setup, game, verdict, is_past)
            return
    headline, reason, aside = _asked(view, moment) if is_asking else _told(view, moment)
    plate, rest = layout.cut_left(layout.inset(rect, 8), HEADLINE_WIDTH, 20)
    if not view.pause:
        plate.y -= 14 * drop
    if is_past:
        _draw_past_headline(canvas, plate, headline)
    else:
        _draw_headline(canvas, plate, headline)
    if aside:
        rest, below = layout.rows(rest, [1.15, 1], 0)
        canvas.text(aside, below, theme.NORMAL + 1, theme.GOLD, "left")
    canvas.title(sentence(reason), rest, theme.LARGE if aside else 38, align="left")


def _draw_headline(canvas: Canvas, rect: FRect, headline: Headline) -> None:
    words, color, draw_mark = headline
    canvas.box(rect, color, 12)
    if draw_mark:
        spot, rect = layout.cut_left(rect, 62, 0)
        draw_mark(canvas, (spot.centerx + 8, spot.centery), 36, theme.INK)
    canvas.title(words, layout.around(rect.center, rect.w - 20, 50), theme.TITLE, theme.INK)


def _draw_past_headline(canvas: Canvas, rect: FRect, headline: Headline) -> None:
    words, color, _ = headline
    canvas.outline(rect, color, 2, 12)
    label, below = layout.rows(layout.inset(rect, 10, 3), [3, 4], 0)
    canvas.text("Last throw", label, theme.NORMAL - 1, theme.CREAM)
    canvas.title(words, below, theme.LARGE - 2, color)


def _asked(view: MatchView, moment: Moment) -> tuple[Headline, str, str | None]:
    setup, aside = view.setup, "Choose below. It stands until you change it."
    whose = f"{setup.seat(moment.asking[0]).name}’s" if setup.players > 1 else "Your"
    words = "Your calls?" if len(moment.asking) > 1 else f"{whose} call?"
    if isinstance(view.verdict, Round):
        last = headline_of(setup, view.verdict).words
        aside = f"Last throw: {last}. {sentence(view.verdict.reason)}"
    return Headline(words, theme.GOLD), call_prompt(setup), aside


def _told(view: MatchView, moment: Moment) -> tuple[Headline, str, str | None]:
    """The headline, the reason beside it, and any line below that."""
    setup = view.setup
    if view.pause and moment.notice:
        waiting = "Waiting for the camera"
        return Headline("Paused", theme.CREAM), waiting, "The score and the seal stand"
    if view.pause and not view.pause.until_hand:
        return Headline("Paused", theme.CREAM), "The score and the seal stand", None
    if view.pause and view.pause.reason.cause is not Cause.AWAITING_HAND:
        remedy = _REMEDIES.get(view.pause.reason.cause, "Show your hand to go on")
        aside = remedy if moment.invitation else None
        return Headline("Paused", theme.CREAM), explained(view.pause.reason)[0], aside
    if view.pause and moment.invitation:
        return Headline("Ready?", theme.CREAM), moment.invitation, _how_to_throw(setup)
    if view.revealed and not isinstance(view.verdict, Round):
        return Headline("Go!", theme.CREAM), "Listening to your call", None
    match view.verdict:
        case Round() as played:
            prize = max(played.points)
            reason = played.reason + (f": {prize} points" if prize > 1 else "")
            return headline_of(setup, played), reason, _who_is_next(view, played)
        case Void(reason=why) if why.cause is Cause.SLOW_TRACKING:  # No player is to blame.
            return Headline("No throw", theme.GOLD), explained(why)[0], _REMEDIES[why.cause]
        case Void(seat=seat, reason=why):
            who = f"{short_name(setup.seat(seat).name)}: " if setup.players > 1 else ""
            return Headline("No throw", theme.GOLD), who + explained(why)[0], None
        case Correction(round=number):
            return Headline("Struck", theme.GOLD), f"Round {number} does not count", None
    if moment.invitation is None and setup.has_camera:
        return Headline("Ready?", theme.CREAM), "The match is about to begin", None
    return Headline("Ready?", theme.CREAM), _how_to_throw(setup), None


def _who_is_next(view: MatchView, played: Round) -> str | None:
    if view.end or view.table.up == played.seats:
        return None
    left, right = (short_name(view.setup.seat(seat).name) for seat in view.table.up)
    return f"Next up: {left} on the left, {right} on the right"


def _how_to_throw(setup: Setup) -> str:
    if not setup.players:
        return "The computers play each other"
    what = "your fingers" if setup.game.calling else "a sign"
    if setup.calls == "voice" and setup.game.calling:
        if setup.game.calling.is_total:
            return "On the beat, throw and shout the total of both hands"
        return "On the beat, throw and shout your rival’s fingers"
    if setup.calls == "hand":
        what = f"with your {setup.throwing_side} hand" if setup.is_on_beat else "both hands"
    if not setup.has_camera:
        return f"Choose {what}"
    return {
        "beat": f"Throw {what} on the beat",
        "hold": f"Show {what} and hold still",
        "pump": f"Pump twice, and throw {what} on the third",
    }[setup.trigger]


def draw_history(canvas: Canvas, rect: FRect, view: MatchView) -> None:
    """The newest throw is on the right. The side that scored is lit, and a wedge points to it."""
    room = max(1, int((rect.w + CHIP_GAP) // (CHIP_WIDTH + CHIP_GAP)))
    shown = view.rounds[-min(room, ROUNDS_SHOWN) :]
    strip = layout.around(rect.center, len(shown) * (CHIP_WIDTH + CHIP_GAP) - CHIP_GAP, rect.h)
    for played, chip in zip(shown, layout.columns(strip, len(shown), CHIP_GAP), strict=True):
        canvas.box(chip, theme.INK, 12)
        halves = layout.columns(chip, 2, 14)
        for seat, move, half in zip(played.seats, played.moves, halves, strict=True):
            sign, call = view.setup.game.split(move)
            color, is_lit = theme.SEAT_COLORS[seat], seat == played.scorer
            if is_lit:
                canvas.box(half, theme.mixed(theme.INK, color, 0.6), 12)
            if call is None:
                draw_glove(canvas, sign, half, color, mirrored=half is halves[0])
            else:
                fingers, called = layout.rows(half, [4, 3], -4)
                canvas.title(sign, fingers, 28, theme.CREAM if is_lit else color)
                canvas.text(f"“{call}”", called, 20, theme.CREAM)
        x, y = chip.center
        if (scorer := played.scorer) is None:
            canvas.disc((x, y), 4, theme.MIST)
        else:
            way = -5 if scorer == played.seats[0] else 5
            wedge = [(x + way, y), (x - way, y - 8), (x - way, y + 8)]
            canvas.polygon(wedge, theme.SEAT_COLORS[scorer])


def draw_reckoning(
    canvas: Canvas, rect: FRect, setup: Setup, game: Game, played: Round, is_past: bool
) -> None:
    assert game.calling
    shares = [1, 0.72, 1] if game.calling.is_total else [1, 0.3, 1]
    left, middle, right = layout.columns(layout.inset(rect, 6), shares, 8)
    for side, cell in enumerate((left, right)):
        _draw_call(canvas, cell, setup, game, played, side, is_past)
    fingers = [int(game.split(move)[0]) for move in played.moves]
    if game.calling.is_total:
        _draw_sum(canvas, middle, played, fingers, "Last throw" if is_past else "fingers")
    elif played.scorer is not None:
        caption, below = layout.cut_top(middle, CAPTION + 4, 0)
        canvas.text("points", caption, theme.NORMAL, theme.CREAM)
        canvas.title("{}+{}".format(*fingers), below, theme.TITLE, theme.GOLD)
    else:
        canvas.title("No point", middle, theme.NORMAL, theme.MIST)


def _draw_sum(canvas: Canvas, rect: FRect, played: Round, fingers: list[int], caption: str) -> None:
    total, terms = layout.cut_right(layout.around(rect.center, 232, rect.h), TILE_WIDTH, 0)
    above, terms = layout.cut_top(terms, CAPTION, 0)
    first, plus, second, equals = layout.columns(terms, 4, 0)
    canvas.text(caption, layout.cut_right(above, equals.w, 0)[1], theme.NORMAL - 1, theme.CREAM)
    for seat, count, place in zip(played.seats, fingers, (first, second), strict=True):
        canvas.title(str(count), place, 52, theme.SEAT_COLORS[seat])
    canvas.title("+", plus, 40, theme.MIST)
    canvas.title("=", equals, 40, theme.MIST)
    ground = theme.CREAM if played.scorer is None else theme.GOLD
    _draw_tile(canvas, total, "sum", sum(fingers), theme.CREAM, ground)


def _draw_call(
    canvas: Canvas, rect: FRect, setup: Setup, game: Game, played: Round, side: int, is_past: bool
) -> None:
    """From the middle outwards: what the call is held against, the call, and what came of it."""
    seat, move, other = setup.seat(played.seats[side]), played.moves[side], played.moves[1 - side]
    color, points = theme.SEAT_COLORS[seat.number], played.points[side]
    assert game.calling
    is_right, is_lit = game.calling.is_right(move, other), bool(points) and not is_past
    canvas.box(rect, color if is_lit else theme.mixed(theme.INK, color, 0.3 if points else 0.1), 12)
    ink = theme.INK if is_lit else theme.CREAM
    cut = layout.cut_left if side else layout.cut_right
    width = TILE_WIDTH + (40 if game.calling.is_total else 132)
    tiles, rest = cut(layout.inset(rect, 10, 0), width, 4)
    ground = theme.GOLD if is_right else theme.CREAM
    if game.calling.is_total:
        call, mark = cut(tiles, TILE_WIDTH, 0)
        _draw_tile(canvas, call, "called", game.split(move)[1] or 0, ink, ground)
    else:
        call, mark, shown = layout.columns(tiles, [TILE_WIDTH, 40, TILE_WIDTH + 8], 0)
        rival = setup.seat(played.seats[1 - side])
        whose = "you had" if rival.is_you else "rival had"
        _draw_tile(canvas, call, "guessed", game.split(move)[1] or 0, ink, ground)
        count = int(game.split(other)[0])
        _draw_tile(canvas, shown, whose, count, ink, theme.SEAT_COLORS[rival.number])
    spot = mark.centerx, mark.centery + 9
    # On a disc, or a cross between two numbers would read as "times".
    canvas.disc(spot, 16, theme.INK)
    canvas.disc(spot, 14, theme.GREEN if is_right else theme.FADED)
    (draw_tick if is_right else draw_cross)(canvas, spot, 18, theme.INK)
    name, result = layout.cut_top(layout.inset(rest, 0, 6), 32, 0)
    canvas.title(short_name(seat.name), name, 26, theme.INK if is_lit else color)
    if points:
        words = f"{'score' if seat.is_you else 'scores'} +{points}"
        canvas.title(words, result, 40, ink)
    else:
        wrong = "were wrong" if seat.is_you else "was wrong"
        canvas.title("both right" if is_right else wrong, result, 32, theme.MIST)


def _draw_tile(
    canvas: Canvas, rect: FRect, caption: str, number: int, ink: Color, ground: Color
) -> None:
    above, below = layout.cut_top(rect, CAPTION, 0)
    canvas.text(caption, above, theme.NORMAL - 1, ink)
    tile = layout.around((below.centerx, below.centery - 1), TILE_WIDTH - 6, below.h - 10)
    canvas.box(tile.inflate(6, 6), theme.INK, 17)
    canvas.box(tile, ground, 14)
    canvas.title(str(number), tile, 50, theme.INK)
