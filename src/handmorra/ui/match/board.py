"""The table as both a match and a replay show it: the score, the two sides, and the verdict."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import FRect

from handmorra.locale import N_, _, pgettext
from handmorra.reasons import Cause, Reason, explained
from handmorra.referee import Correction, Paused, Round, Setup, Void
from handmorra.referee.setup import MISSES_ALLOWED
from handmorra.ui.kit import CameraView, Canvas, Color, Ui, layout, theme
from handmorra.ui.kit.layout import around, columns, fixed, inset, overshoot, rows, upto
from handmorra.ui.kit.lettering import Align
from handmorra.ui.kit.marks import draw_cross, draw_equals, draw_flame, draw_tick
from handmorra.ui.match.stage import Picker, Stage
from handmorra.ui.match.view import MatchView, Moment, inward
from handmorra.ui.words import GUESS, pair_name, short_seat_name

# Seconds for the headline to drop into place.
DROP = 0.22
TILE = 72
# Where it is not enough to show a hand again.
_REMEDIES = {
    Cause.NOT_THROWN: N_("Move your hand to go on"),
    Cause.SLOW_TRACKING: N_("Turn on a light, or close other programs"),
}
# By trigger: for a shape, for fingers, and with calls by hand.
_HOW_TO_THROW = {
    "beat": (
        N_("Throw a sign on the beat"),
        N_("Throw your fingers on the beat"),
        N_("Show both hands on the beat"),
    ),
    "hold": (
        N_("Show a sign and hold still"),
        N_("Show your fingers and hold still"),
        N_("Show both hands and hold still"),
    ),
    "pump": (
        N_("Pump twice, and throw a sign on the third"),
        N_("Pump twice, and throw your fingers on the third"),
        N_("Pump twice, and show both hands on the third"),
    ),
}

VERDICT_HEIGHT = 92
# Seconds for which a new score is lit.
LIT = 0.35
# A longer match has one bar in place of a piece for each point.
MOST_PIECES = 16


class Told(NamedTuple):
    """A headline on a coloured plate, and a sentence or two beside it."""

    headline: str
    sentences: Sequence[str]
    color: Color = theme.CREAM
    draw_mark: Callable[[Canvas, layout.Point, float, Color], None] | None = None


def draw_verdict(
    canvas: Canvas, rect: FRect, view: MatchView, moment: Moment, are_hands_open: bool
) -> None:
    """A round's reason stays in its place once its hands have closed, to be read at any tempo."""
    canvas.box(rect, theme.INK)
    is_asking = bool(moment.asking) and not (are_hands_open or view.end)
    verdict, setup = view.verdict, view.setup
    played = verdict if isinstance(verdict, Round) and not (is_asking or view.pause) else None
    is_past = bool(played) and (bool(view.revealed) or not (are_hands_open or view.is_brisk))
    # Once the hands have closed, a change of players matters more than the last figures.
    if played and setup.game.calling and (are_hands_open or not _who_is_next(view, played)):
        _draw_reckoning(canvas, rect, setup, played, is_past)
        return
    asked = Told(_("Your call?"), [_("Choose below. It stays until you change it.")], theme.GOLD)
    headline, sentences, color, draw_mark = asked if is_asking else _told(view, moment)
    plate, words = columns(inset(rect, 8), [upto(300), 1.9], 16)
    if verdict and not view.pause:
        plate.y -= 14 * (1 - overshoot(moment.motion_since(view.verdict_at) / DROP))
    (canvas.outline if is_past else canvas.box)(plate, color, radius=12)
    ink = color if is_past else theme.INK
    mark, title = columns(inset(plate, 12, 4), [fixed(40 * bool(draw_mark)), 1], 2)
    if draw_mark:
        draw_mark(canvas, mark.center, 34, ink)
    canvas.title(headline, title, 38, ink)
    first, second = rows(words, [1.4, 1 if sentences[1:] else fixed(0)], 0)
    canvas.title(sentences[0], first, 30 if sentences[1:] else 34, align="left")
    if sentences[1:]:
        canvas.text(sentences[1], second, theme.NORMAL + 1, theme.GOLD, "left")


def void_words(setup: Setup, reason: Reason) -> list[str]:
    return explained(reason, [*map(setup.game.sign_name, reason.legal)])


def _told(view: MatchView, moment: Moment) -> Told:
    setup = view.setup
    if view.pause and (told := _told_of_pause(setup, view.pause, moment)):
        return told
    if view.revealed and not isinstance(view.verdict, Round):
        return Told(_("Go!"), [_("Listening to your call")])
    # Translators: the headline of a throw that could not be read, and must be made again.
    again = _("Again!")
    match view.verdict:
        case Round() as played:
            return _told_of_round(view, played)
        case Void(reason=why) if why.cause is Cause.SLOW_TRACKING:  # No player is to blame.
            return Told(again, [*void_words(setup, why), _(_REMEDIES[why.cause])], theme.GOLD)
        case Void(seat=seat, reason=why):
            if setup.players > 1:
                again = _("{name}, again!").format(name=short_seat_name(setup, seat))
            return Told(again, void_words(setup, why), theme.GOLD)
        case Correction():
            # Translators: a misread throw has been taken off the score.
            return Told(_("Taken back"), [_("That throw does not count")], theme.GOLD)
    if moment.invitation is None and setup.has_camera:
        return Told(_("Ready?"), [_("The match is about to begin")])
    return Told(_("Ready?"), [_how_to_throw(setup)])


def _told_of_pause(setup: Setup, pause: Paused, moment: Moment) -> Told | None:
    cause, is_live = pause.reason.cause, moment.invitation is not None
    if cause is Cause.TROUBLE or moment.notice:
        remedies = [_("Press Pause to switch camera")] if is_live else []
        return Told(_("Paused"), [_("Waiting for the camera"), *remedies])
    if cause is Cause.PLAYER_PAUSED:
        return Told(_("Paused"), [_("The score stands")])
    if cause is not Cause.AWAITING_HAND:
        remedy = _(_REMEDIES[cause]) if cause in _REMEDIES else _("Show your hand to go on")
        return Told(_("Paused"), [void_words(setup, pause.reason)[0], *[remedy] * is_live])
    invitation = moment.invitation
    return Told(_("Ready?"), [invitation, _how_to_throw(setup)]) if invitation else None


def _told_of_round(view: MatchView, played: Round) -> Told:
    setup, scorer = view.setup, played.scorer
    sentences = [setup.game.verdict(*played.moves), *_who_is_next(view, played)]
    if scorer is None:
        return Told(_("Tied"), sentences, theme.MIST, draw_equals)
    if setup.seat(scorer).is_you:
        return Told(_("You won"), sentences, theme.GREEN, draw_tick)
    if any(setup.seat(seat).is_you for seat in played.seats):
        return Told(_("You lost"), sentences, theme.RED, draw_cross)
    name = short_seat_name(setup, scorer)
    return Told(_("{name} scores").format(name=name), sentences, theme.SEAT_COLORS[scorer])


def _who_is_next(view: MatchView, played: Round) -> list[str]:
    if view.end or view.table.up == played.seats:
        return []
    left, right = (short_seat_name(view.setup, seat) for seat in view.table.up)
    return [_("Next: {left} on the left, {right} on the right").format(left=left, right=right)]


def _how_to_throw(setup: Setup) -> str:
    calling = setup.game.calling
    if not setup.players:
        return _("The computers play each other")
    if not setup.has_camera:
        return _("Choose your fingers") if calling else _("Choose a sign")
    if setup.calls == "voice" and calling and calling.is_total:
        return _("On the beat, throw and shout the total of both hands")
    if setup.calls == "voice":
        return _("On the beat, throw and shout your rival’s fingers")
    return _(_HOW_TO_THROW[setup.trigger][bool(calling) + (setup.calls == "hand")])


def _draw_reckoning(
    canvas: Canvas, rect: FRect, setup: Setup, played: Round, is_past: bool
) -> None:
    """Each side's call, and between them the fingers and their sum."""
    left, middle, right = columns(inset(rect, 6), [1, fixed(204), 1], 6)
    for side, cell in enumerate((left, right)):
        _draw_call(canvas, cell, setup, played, side, is_past)
    fingers = [int(setup.game.split(move)[0]) for move in played.moves]
    first, plus, second, equals, total = columns(middle, [1, 1, 1, 1, fixed(TILE)], 0)
    for seat, count, place in zip(played.seats, fingers, (first, second), strict=True):
        canvas.title(str(count), place, 52, theme.SEAT_COLORS[seat])
    canvas.title("+", plus, 40, theme.MIST)
    canvas.title("=", equals, 40, theme.MIST)
    canvas.title(str(sum(fingers)), total, 64, theme.CREAM if played.scorer is None else theme.GOLD)


def _draw_call(
    canvas: Canvas, rect: FRect, setup: Setup, played: Round, side: int, is_past: bool
) -> None:
    """The call, whether it came true, and the points that it took."""
    calling, move, points = setup.game.calling, played.moves[side], played.points[side]
    assert calling
    color, is_lit = theme.SEAT_COLORS[played.seats[side]], bool(points) and not is_past
    is_right = calling.is_right(move, played.moves[1 - side])
    ink = theme.INK if is_lit else theme.CREAM
    canvas.box(rect, color if is_lit else theme.mixed(theme.INK, color, 0.3 if points else 0.1), 12)
    words, mark, tile = inward(inset(rect, 8, 0), [1, fixed(36), fixed(TILE)], side, 4)
    tile = around(tile.center, TILE - 6)
    canvas.box(tile.inflate(6, 6), theme.INK, 17)
    canvas.box(tile, theme.GOLD if is_right else theme.CREAM, 14)
    canvas.title(str(setup.game.split(move)[1]), tile, 50, theme.INK)
    # On a disc, or a cross beside a number would read as "times".
    canvas.disc(mark.center, 17, theme.INK)
    canvas.disc(mark.center, 15, theme.GREEN if is_right else theme.FADED)
    (draw_tick if is_right else draw_cross)(canvas, mark.center, 18, theme.INK)
    caption = pgettext("the number shouted", "Call") if calling.is_total else _(GUESS)
    canvas.title(f"+{points}" if points else caption, words, 52 if points else 24, ink)


class Board:
    def __init__(self) -> None:
        self._camera = CameraView()

    def draw(
        self,
        ui: Ui,
        rect: FRect,
        view: MatchView,
        moment: Moment,
        pick: Picker = lambda pick: None,
        margins: tuple[float, float] = (0, 0),
    ) -> list[FRect]:
        """Returns the `margins` that it has left free on either side of the verdict."""
        # The score is a line taller at a table where some players wait their turn.
        height = 78 if len(view.setup.seats) > 2 else 62
        top, stage, bottom = rows(rect, [fixed(height), 1, fixed(VERDICT_HEIGHT)], 10)
        left, verdict, right = columns(bottom, [fixed(margins[0]), 1, fixed(margins[1])], 10)
        # A toast lies over the camera's picture. With the mouse, that room is full of buttons.
        over_picture = FRect(stage.x + 10, stage.y + 10, stage.w / 2 - 20, 84)
        ui.toast_room = over_picture if view.setup.has_camera else top.inflate(0, 10)
        shown = view.shown_at(moment.now)
        lit = shown.scorer if shown and moment.motion_since(view.verdict_at) < LIT else None
        if view.setup.endurance:
            _draw_endurance(ui.canvas, top, view)
        else:
            _draw_score(ui.canvas, top, view, shown.seats if shown else view.table.up, lit)
        Stage(ui, view, moment, shown, pick).draw(stage, self._camera)
        draw_verdict(ui.canvas, verdict, view, moment, shown is not None)
        return [left, right]


def _draw_score(
    canvas: Canvas, rect: FRect, view: MatchView, up: tuple[int, int], lit: int | None
) -> None:
    """`lit` is the seat that has just scored."""
    setup, table = view.setup, view.table
    waiting = [seat for seat in (*table.up, *table.waiting) if seat not in up]
    left, middle, right = columns(rect, [3, 3 if waiting else 1.8, 3])
    for side, plate in enumerate((left, right)):
        _draw_plate(canvas, plate, view, up[side], side, lit == up[side])
    # Translators: a match whose win does not count.
    aside = _("Friendly") if view.is_friendly else view.occasion
    goal, below = rows(middle, [fixed(36), 1 if aside or waiting else fixed(0)], 2)
    if teams := view.stakes.at_match_point:
        canvas.box(goal, theme.GOLD if len(teams) > 1 else theme.SEAT_COLORS[teams[0]])
        canvas.title(_("Match point"), inset(goal, 8, 0), 26, theme.INK)
    else:
        canvas.title(view.goal, goal, 26, theme.GOLD)
    if not waiting:
        canvas.text(aside, below, 21)
        return
    waiting = [(seat + 2) % 4 for seat in up] if setup.teams else waiting
    for seat, cell in zip(waiting, columns(below, len(waiting), 4), strict=True):
        words = f"{short_seat_name(setup, seat)} · {table.score[seat]}"
        canvas.pill(words, cell, theme.SMALL, theme.SEAT_COLORS[seat], theme.INK)


def _draw_plate(
    canvas: Canvas, rect: FRect, view: MatchView, seat: int, side: int, is_lit: bool
) -> None:
    """The leader's plate takes on their colour, and the other's number fades."""
    setup, color, team = view.setup, theme.SEAT_COLORS[seat], view.setup.seat(seat).team
    points, best = view.table.totals[team], max(view.table.totals)
    align: Align = "right" if side else "left"
    is_leading = points == best > min(view.table.totals)
    canvas.box(rect, theme.mixed(theme.INK, color, 0.22 * is_leading))
    rest, number = inward(rect, [1, fixed(84)], side)
    is_faded = points < best and not is_lit
    ground = theme.mixed(theme.INK, color, 0.3) if is_faded else color
    canvas.box(number, theme.CREAM if is_lit else ground)
    canvas.title(str(points), inset(number, 4, 0), 50, color if is_faded else theme.INK)
    line, track = rows(inset(rest, 14, 6), [1, fixed(11)], 3)
    badge = fixed(28 * (view.stakes.streaker == team))
    name, flame, streak = inward(line, [1, badge, badge], side, 2)
    if view.stakes.streaker == team:
        draw_flame(canvas, flame)
        canvas.title(str(view.stakes.streak), streak, 24, theme.GOLD)
    pair, thrower = rows(name, [1 if setup.teams else fixed(0), 1], 0)
    if setup.teams:
        canvas.title(pair_name(setup, seat), pair, 22, align=align)
    canvas.title(short_seat_name(setup, seat), thrower, 30, color, align)
    if setup.points <= MOST_PIECES:
        for at, piece in enumerate(inward(track, [1] * setup.points, side, 3)):
            canvas.box(piece, color if at < points else theme.RAISED, 4)
        return
    canvas.box(track, theme.RAISED)
    if points > 0:
        length = layout.clamp(track.w * points / setup.points, track.h, track.w)
        canvas.box(inward(track, [fixed(length), 1], side)[0], color)


def _draw_endurance(canvas: Canvas, rect: FRect, view: MatchView) -> None:
    """Points end nothing here, so the tempo and the missed beats take their place."""
    left, middle, right = columns(rect, [3, 2.6, 3])
    for plate in (left, right):
        canvas.box(plate, theme.INK)
    words, *marks = columns(inset(left, 14, 4), [1, *[fixed(46)] * MISSES_ALLOWED], 0)
    canvas.title(_("Beats missed"), words, theme.NORMAL, align="left")
    for at, cell in enumerate(marks):
        canvas.disc(cell.center, 20, theme.RED if at < view.missed_beats else theme.RAISED)
        if at < view.missed_beats:
            draw_cross(canvas, cell.center, 26, theme.INK)
    best = view.best_tempo
    is_best = best is not None and (view.tempo_reached or 0) > best
    canvas.box(middle, theme.GREEN if is_best else theme.GOLD)
    tempo = _("{tempo} a minute").format(tempo=round(view.tempo))
    canvas.title(tempo, inset(middle, 10, 4), 38, theme.INK)
    aim = _("Endurance") if best is None else _("Your best: {tempo}").format(tempo=round(best))
    aim, color = (_("A new best!"), theme.GREEN) if is_best else (aim, theme.MIST)
    canvas.title(aim, right, 26, color)
