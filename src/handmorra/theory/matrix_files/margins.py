"""Rows and columns that sum up or weigh the others, as spreadsheets and textbooks add them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from handmorra.theory.matrix_files.labels import is_series, is_total_label
from handmorra.theory.mixes import Floats

_STATISTIC = re.compile(
    r"(?:row|column|col\.?) ?(?:min|max|mean|average|avg)(?:imum|ima)?|maximin|minimax"
    r"|mean|average|avg"
)
_PROBABILITY = re.compile(
    r"\b(?:probab\w*|probs?|weight(?:s|ing)?|frequency|likelihood|optimal mix|wahrscheinlichkeit"
    r"|gewicht|вероятность)\b|^pr? ?\("
)
# Beside the payoffs these are often a result or a remark, and sometimes a move.
_REMARK = re.compile(
    r"expect.*|em?v|(?:game )?value|rank|payoff|gain|worst(?: case)?|security level"
)
# These may as well be moves, such as the least and the greatest bid.
_EXTREME = re.compile(r"(?:min|max)(?:imum|ima)?")
_SUMMARIES: dict[str, Callable[..., Floats]] = {
    "sum": np.sum,
    "mean": np.mean,
    "minimum": np.min,
    "maximum": np.max,
}
# A spreadsheet saves what it shows, which may be rounded: by this share of a typical payoff in a
# line that is named as a margin. Any other line must agree closely, or chance would suffice.
_NAMED_SLACK = 0.01
_UNNAMED_SLACK = 1e-5
# How far from 1 the sum of probabilities may be, when each was rounded to two places.
_ROUNDED_SUM = 0.021


def _is_surely_total(label: str) -> bool:
    """pandas calls its margins "All", but a move may well be named so."""
    return is_total_label(label) and label.lower() != "all"


def _is_probability(label: str) -> bool:
    return bool(_PROBABILITY.search(label.lower()))


def _is_named(label: str) -> bool:
    return is_total_label(label) or bool(_STATISTIC.fullmatch(label.lower()))


@dataclass(frozen=True)
class _Side:
    """The rows, or the columns as rows. The corner where two margins meet may be NaN."""

    kind: str
    labels: Sequence[str]
    payoffs: Floats

    def summary(self, index: int) -> str | None:
        """Which summary of the moves this line is, if it is one."""
        is_named = _is_named(self.labels[index])
        others = [k for k in range(len(self.labels)) if k != index]
        moves = [k for k in others if not _is_named(self.labels[k])] or others
        if not moves:
            return None
        whole = self.payoffs[:, ~np.isnan(self.payoffs).any(axis=0)]
        line, rest = whole[index], whole[moves]
        with np.errstate(all="ignore"):
            slack = (_NAMED_SLACK if is_named else _UNNAMED_SLACK) * np.abs(rest).mean(axis=0)
            for name, summarise in _SUMMARIES.items():
                if (np.abs(summarise(rest, axis=0) - line) <= slack).all():
                    return name
        return None

    def is_mix(self, index: int) -> bool:
        """Whether this line holds a probability for each of the other side's moves."""
        count, across = self.payoffs.shape
        is_named = _is_probability(self.labels[index])
        if count < 3 or not (is_named or index in (0, count - 1)):
            return False
        rest, line = np.delete(self.payoffs, index, axis=0), self.payoffs[index]
        # Where two such lines meet, the corner is empty or holds the game's value.
        lines = [line, line[:-1]] if self.labels[index] and across > 2 else [line]
        with np.errstate(all="ignore"):
            sums = np.array([part.sum() for part in lines if (part >= 0).all()])
        if is_named:
            return bool(np.isclose(sums[:, None], [1, 100], rtol=_ROUNDED_SUM).any())
        stands_out = 0 < line[0] < 1 < np.nanmax(np.abs(rest)) and not is_series(self.labels)
        return bool(stands_out and np.isclose(sums, 1, rtol=_ROUNDED_SUM / 2).any())

    def may_be_remark(self, index: int) -> bool:
        """Whether a first or last line is named like a result, or alone has no name."""
        label, count = self.labels[index], len(self.labels)
        is_odd = _REMARK.fullmatch(label.lower()) if label else self.labels.count("") == 1
        return bool(is_odd) and count > 2 and index in (0, count - 1)

    def is_as_named(self, index: int, summary: str) -> bool:
        """Whether a line's name and place both say that it is this summary."""
        label = self.labels[index]
        if is_total_label(label):
            return summary == "sum" and _is_surely_total(label)
        # "Average" between "low" and "high" is a move.
        before, after = self.labels[: index + 1], self.labels[index:]
        return all(map(_is_named, before)) or all(map(_is_named, after))

    def may_be_margin(self, index: int, summary: str, is_framed: bool) -> bool:
        """Whether a first or last line that sums up the others is unlikely to do so by chance."""
        count, across = self.payoffs.shape
        if count < 3 or not self.payoffs[index].any() or is_series(self.labels):
            return False
        is_last, has_label = index == count - 1, bool(self.labels[index])
        if summary == "sum":
            return is_last or has_label
        return is_last and has_label and (is_framed or count == across + 1)


def without_margins(
    rows: Sequence[str], columns: Sequence[str], payoffs: Floats, notes: list[str]
) -> tuple[list[int], list[int]]:
    """The rows and columns that are moves. Each one left out or in doubt gets a note."""
    sides = _Side("row", rows, payoffs), _Side("column", columns, payoffs.T)
    lasts = {side.summary(len(side.labels) - 1) for side in sides}
    is_framed = min(payoffs.shape) > 1 and None not in lasts
    # An empty corner shows margins in any language.
    is_proven = is_framed and (bool(np.isnan(payoffs[-1, -1])) or _are_twins(rows, columns, lasts))
    down, across = (_moves(side, is_framed, is_proven, notes) for side in sides)
    return down, across


def _are_twins(rows: Sequence[str], columns: Sequence[str], summaries: set[str | None]) -> bool:
    """Whether the last row and column share a name in the way that a pivot table's margins do."""
    name = rows[-1]
    if not name or name != columns[-1]:
        return False
    # Small payoffs are too often the least or the greatest by chance.
    add_up = summaries <= {"sum", "mean"} and min(len(rows), len(columns)) > 2
    stands_out = is_total_label(name) or {*rows} & {*columns} == {name}
    return _is_surely_total(name) or (add_up and stands_out)


def _moves(side: _Side, is_framed: bool, is_proven: bool, notes: list[str]) -> list[int]:
    """`is_framed` if the last row and column both sum up, and `is_proven` if that is no chance."""
    last = len(side.labels) - 1
    kept = list(range(last + 1))
    for index, label in enumerate(side.labels):
        summary = side.summary(index) if _is_named(label) or index in (0, last) else None
        is_margin = summary and (side.is_as_named(index, summary) or (is_proven and index == last))
        is_mix, is_weight = side.is_mix(index), _is_probability(label)
        is_in_doubt = _is_named(label) or _EXTREME.fullmatch(label.lower())
        name = f"the {side.kind} {label!r}" if label else f"{side.kind} {index + 1}"
        if (is_margin or (is_mix and is_weight)) and len(kept) > 1:
            kept.remove(index)
            reason = f"is the {summary} of the others" if is_margin else "holds probabilities"
            notes.append(
                f"{name} was left out, as it {reason}. If it is a move, give it another name."
            )
        elif is_in_doubt or (summary and side.may_be_margin(index, summary, is_framed)):
            notes.append(f"{name} was taken as a move. If it only sums up the others, delete it.")
        elif is_mix or is_weight or side.may_be_remark(index):
            notes.append(f"{name} was taken as a move. If it holds no payoffs, delete it.")
    return kept
