"""Rows and columns that sum up the others, as spreadsheets and textbooks add them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from handmorra.theory.mixes import Floats

# The word for a total, in the languages of the common spreadsheets.
_TOTAL = re.compile(
    r"^\(?all\)?$|(?:total(?:e|es|i|s|t|sum|summa)?|totaal)\b|\bgesamt|[总總総合][计計]|합계"
    r"|\b(?:sum(?:s|a|ma|me)?|somm[ae]|soma|overall|yhteensä|razem|součet|celkem|toplam|σ"
    r"|(?:vég)?összeg|összesen|итого?|всего|сумма|підсумок|άθροισμα|σύνολο|الإجمالي|סכום)\b|∑"
)
_STATISTIC = re.compile(
    r"(?:row|column|col\.?) ?(?:min|max|mean|average|avg)(?:imum|ima)?|maximin|minimax"
    r"|mean|average|avg"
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


def is_total_label(label: str) -> bool:
    return bool(_TOTAL.search(label.lower().rstrip(":.")))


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


def without_margins(
    rows: Sequence[str], columns: Sequence[str], payoffs: Floats, notes: list[str]
) -> tuple[list[int], list[int]]:
    """The rows and columns that are moves. Each one left out or in doubt gets a note."""
    sides = _Side("row", rows, payoffs), _Side("column", columns, payoffs.T)
    is_framed = min(payoffs.shape) > 1 and all(s.summary(len(s.labels) - 1) for s in sides)
    # An empty corner shows margins in any language. So does the one name that both sides share.
    is_twin = rows[-1] == columns[-1] and (
        is_total_label(rows[-1]) or len({*rows} & {*columns}) < 2
    )
    is_proven = is_framed and (bool(np.isnan(payoffs[-1, -1])) or (is_twin and bool(rows[-1])))
    down, across = (_moves(side, is_framed, is_proven, notes) for side in sides)
    return down, across


def _moves(side: _Side, is_framed: bool, is_proven: bool, notes: list[str]) -> list[int]:
    """`is_framed` if the last row and column both sum up, and `is_proven` if that is no chance."""
    count, across = side.payoffs.shape
    kept = list(range(count))
    for index, label in enumerate(side.labels):
        is_last, is_named = index == count - 1, _is_named(label)
        summary = side.summary(index) if is_named or is_last or index == 0 else None
        # A move named "all" may well be the best of all, by chance.
        is_as_named = is_named and (summary == "sum" or not is_total_label(label))
        is_extra = is_last and bool(label) and (is_framed or count == across + 1)
        is_suspect = count > 2 and side.payoffs[index].any()
        is_suspect &= (summary == "sum" and (is_last or bool(label))) or bool(summary and is_extra)
        name = f"the {side.kind} {label!r}" if label else f"{side.kind} {index + 1}"
        if summary and len(kept) > 1 and (is_as_named or (is_last and is_proven)):
            kept.remove(index)
            notes.append(
                f"{name} was left out, as it is the {summary} of the others. "
                "If it is a move, give it another name."
            )
        elif is_named or is_suspect or _EXTREME.fullmatch(label.lower()):
            notes.append(f"{name} was taken as a move. If it only sums up the others, delete it.")
    return kept
