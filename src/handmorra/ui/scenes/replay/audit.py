"""The line that shows a round's seal being checked, and the verdict on the whole recording."""

from pygame import FRect

from handmorra.ui.kit import theme
from handmorra.ui.kit.canvas import Canvas
from handmorra.ui.kit.layout import columns, cut_left, inset
from handmorra.ui.kit.marks import draw_cross, draw_tick
from handmorra.ui.scenes.match.rival import short
from handmorra.ui.scenes.replay.timeline import Opening, Timeline


def draw_audit(canvas: Canvas, rect: FRect, timeline: Timeline) -> None:
    seal, whole = columns(rect, [2.5, 1], 8)
    _draw_finding(canvas, seal, *_of_round(timeline))
    if timeline.problems:
        _draw_finding(canvas, whole, f"Fails in round {timeline.problems[0].round}", False)
    else:
        _draw_finding(canvas, whole, "Whole match checked", True)


def _of_round(timeline: Timeline) -> tuple[str, bool | None]:
    played = timeline.last_round
    if played is None:
        if timeline.view.setup.computers:
            return "Seals are checked here. Space pauses, and the arrow keys step.", None
        return "Only people played, so nothing was sealed", None
    name = f"Round {played.round}" + (" (struck)" if played.round in timeline.struck else "")
    for problem in timeline.problems:
        if problem.round == played.round:
            return f"{name} fails: {problem.text}", False
        if problem.round < played.round:
            return f"{name} is not checked, since an earlier one fails", None
    if not (openings := timeline.openings):
        return f"{name}: two people threw, and the points follow the rules", True
    words = " and ".join(map(_worded, openings))
    return f"{name}: {words}", all(opening.holds for opening in openings)


def _worded(opening: Opening) -> str:
    verb = "opens" if opening.holds else "does not open"
    return f"seal {short(opening.seal or '', 2)} {verb} to {opening.move}"


def _draw_finding(canvas: Canvas, rect: FRect, words: str, holds: bool | None) -> None:
    canvas.box(rect, theme.INK, 12)
    room = inset(rect, 12, 2)
    color = theme.MIST if holds is None else theme.GREEN if holds else theme.RED
    if holds is not None:
        mark, room = cut_left(room, 24, 8)
        (draw_tick if holds else draw_cross)(canvas, mark.center, 20, color)
    canvas.text(words, room, theme.SMALL + 2, color, "left")
