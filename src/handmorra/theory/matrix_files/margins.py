"""Rows and columns that sum up the others, as spreadsheets and textbooks add them."""

import re
from collections.abc import Sequence

import numpy as np

from handmorra.theory.mixes import Floats

_TOTAL = re.compile(
    r"(?:(?:grand|row|column|col|sub)[ -]?)?(?:totals?|sums?)(?: (?:result|g[eé]n[eé]ral))?"
    r"|total[ei](?: complessivo| generale)?|somma|somme|suma|soma|summe|gesamt(?:ergebnis)?"
    r"|totaal|all|σ|∑|(?:общий )?итого?|всего|сумма|合計|総計|合计|总计|합계"
)
_STATISTIC = re.compile(
    r"(?:(?:row|column|col\.?) )?(?:min|max)(?:imum|ima)?|maximin|minimax|mean|average|avg"
)


def is_total_label(label: str) -> bool:
    return bool(_TOTAL.fullmatch(label.lower().rstrip(":.")))


def without_totals(
    rows: Sequence[str], columns: Sequence[str], payoffs: Floats, notes: list[str]
) -> tuple[list[int], list[int]]:
    """The rows and columns that are moves. Each one left out or in doubt gets a note."""
    return (
        _moves("row", rows, payoffs, notes),
        _moves("column", columns, payoffs.T, notes),
    )


def _moves(kind: str, labels: Sequence[str], payoffs: Floats, notes: list[str]) -> list[int]:
    kept = list(range(len(labels)))
    for index, label in enumerate(labels):
        is_last = index == len(labels) - 1
        is_named = is_total_label(label)
        is_sum = (is_named or is_last) and len(kept) == len(labels) > 1 and _is_sum(payoffs, index)
        # Under a name that we do not know, a last sum may be a total or a coincidence.
        is_apart = len(labels) > 2 and payoffs[index].any()
        if is_sum and is_named:
            kept.remove(index)
            notes.append(
                f"the {kind} {label!r} was left out, as it is the sum of the others. "
                "If it is a move, give it another name."
            )
        elif is_named or _STATISTIC.fullmatch(label.lower()) or (is_sum and is_apart):
            notes.append(
                f"the {kind} {label!r} was taken as a move. If it only sums up the others, "
                "delete it."
            )
    return kept


def _is_sum(payoffs: Floats, row: int) -> bool:
    with np.errstate(all="ignore"):
        others = np.delete(payoffs, row, axis=0)
        # A spreadsheet saves what it shows, which may be rounded.
        slack = 1e-9 * np.abs(others).sum(axis=0) + 1e-5 * np.abs(payoffs[row])
        return bool((np.abs(others.sum(axis=0) - payoffs[row]) <= slack).all())
