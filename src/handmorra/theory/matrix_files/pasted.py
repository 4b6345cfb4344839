"""A matrix pasted from a program: Python, NumPy, JSON, MATLAB, Mathematica, R or LaTeX.

Each is rewritten as rows of cells, and then read like any sheet.
"""

import re
from collections.abc import Sequence

from handmorra.theory.matrix_files.cells import is_number

# A row's line in the file, and its cells.
PastedRow = tuple[int, list[str]]

# What may stand around the brackets, as in `A = np.array(…, dtype=float);`. Other calls, such
# as `np.transpose(…)`, may change the matrix.
_OPENING = re.compile(
    r"\s*(?:(?:>+|julia>|Out\[\d+\]:)\s*)?(?:[\w.]+\s*(?:=|<-)\s*)?"
    r"(?:(?:[\w.]*(?i:array|mat|matrix|tensor|frame|game|solve)\(|(?:Float|Int)\d*)?(?=[\[{]|\(\s*[(\[])|rbind(?=\())"
)
_CLOSING = re.compile(r"\s*(?:,\s*(?:dtype=[\w.'\"]+|float|int)\s*)?\)?\s*;?\s*")
# What wraps one number or one row: `np.float64(7.0)`, `array([7, -2])` in a list, or R's `c(`.
_WRAPPERS = (
    (re.compile(r"np\.(?:float|int)\d+\(([^()]*)\)"), r"\1"),
    (re.compile(r"\b(?:np\.)?array\((\[[^][()]*\])\)"), r"\1"),
    (re.compile(r"\bc\("), "("),
)
# With these R lists the cells by column, which would be read as the transpose.
_BY_COLUMN = re.compile(r"\b(?:cbind|data\.frame|matrix|array)\(\s*\(")
_TOKEN = re.compile(r"""#.*|"[^"]*"|'[^']*'|[][(){},;]|[^][(){},;\s]+""")
# R prints [1,] before a row, and [,1] above a column.
_R_ROW, _R_COLUMN = re.compile(r"^\s*\[(\d+),\]"), re.compile(r"\[,(\d+)\]")
# LaTeX as plain cells, in this order. A factor before `\begin` stays, so that it cannot be lost.
_LATEX = (
    (re.compile(r"\\(?:hline|\w+rule|cline\{[-\d]+\}|left[([]|right[])]|[][,])|\$"), ""),
    (re.compile(r"^(?:[^&=]*=)?\s*\\begin\{\w+\*?\}(?:\{[|lcr ]*\})?|\\end\{\w+\*?\}"), ""),
    (re.compile(r"\\(?:text|math)(?:bf|it|rm)?\{([^{}]*)\}"), r"\1"),
    (re.compile(r"\\[dt]?frac(?:\{(\d+)\}\{(\d+)\}|(\d)(\d))"), r" \1\3/\2\4"),
)


def pasted_rows(lines: Sequence[str]) -> list[PastedRow] | None:
    """None if the lines hold no such matrix. Any other line becomes a row of one cell."""
    return (
        _r_rows(lines)
        or _latex_rows(lines)
        or _bracketed_rows([_rewritten(line, _WRAPPERS) if "(" in line else line for line in lines])
        or _one_line_rows(lines)
    )


def _rewritten(line: str, rules: Sequence[tuple[re.Pattern[str], str]]) -> str:
    for pattern, plain in rules:
        line = pattern.sub(plain, line)
    return line


def _one_line_rows(lines: Sequence[str]) -> list[PastedRow] | None:
    """MATLAB's `7,-2;-1,6` without its brackets, unless it is a row of decimals like `1,5;2,5`."""
    parts = lines[-1].split(";")
    if any(lines[:-1]) or len(parts) < 2 or all(map(is_number, parts)):
        return None
    rows = [re.split(r" *, *| +", part.strip()) for part in parts]
    is_matrix = all(len(row) > 1 and all(map(is_number, row)) for row in rows)
    return [(len(lines), row) for row in rows] if is_matrix else None


def _r_rows(lines: Sequence[str]) -> list[PastedRow] | None:
    if not any(_R_ROW.match(line) or _R_COLUMN.match(line.lstrip()) for line in lines):
        return None
    rows = []
    for number, line in enumerate(lines, 1):
        # R wraps a wide matrix into blocks. Their repeated headers are then refused as payoffs.
        cells = _R_COLUMN.sub(r"column\\\1", _R_ROW.sub(r"row\\\1", line)).split()
        rows.append((number, [re.sub(r"^(row|column)\\", r"\1 ", cell) for cell in cells]))
    return rows


def _latex_rows(lines: Sequence[str]) -> list[PastedRow] | None:
    if not any("&" in line and "\\\\" in line for line in lines):
        return None
    return [
        (number, [cell.strip() for cell in row.split("&")])
        for number, line in enumerate(lines, 1)
        for row in _rewritten(line, _LATEX).split("\\\\")
        if row.strip()
    ]


def _bracketed_rows(lines: Sequence[str]) -> list[PastedRow] | None:
    rows: list[PastedRow] = []
    arrays, number = 0, 0
    while number < len(lines):
        opening = _OPENING.match(lines[number])
        if opening is None or _BY_COLUMN.search(lines[number]):
            rows.append((number + 1, [lines[number].strip()]))
            number += 1
            continue
        array = _array(lines, number, opening.end())
        if array is None:
            return None
        # Rows may each have brackets of their own, but two whole matrices are not one.
        rows += [(number + 1, [])] * (arrays > 0 and len(array[0]) > 1) + array[0]
        arrays, number = arrays + 1, array[1]
    return rows if arrays else None


def _array(lines: Sequence[str], first: int, column: int) -> tuple[list[PastedRow], int] | None:
    """The rows of the array that opens there, and the index of the line after it."""
    rows: list[PastedRow] = []
    depth, is_new_row, has_cell = 0, True, False
    for index in range(first, len(lines)):
        line = lines[index]
        # In MATLAB a new line is a new row. Within a row's own brackets it is not.
        is_new_row |= depth == 1
        for token in _TOKEN.finditer(line, column if index == first else 0):
            word = token[0]
            if word in "[({":
                depth, is_new_row = depth + 1, True
                if depth > 2:
                    return None
            elif word in "])};":
                depth, is_new_row = depth - (word != ";"), True
                if depth == 0:
                    rest = line[token.end() :].partition("#")[0].rstrip(", ")
                    return (rows, index + 1) if _CLOSING.fullmatch(rest) else None
            elif word.startswith("#"):
                rows.insert(0, (index + 1, [f"# {word.lstrip('# ')}"]))
            elif word != "," or not (has_cell or is_new_row):
                if is_new_row:
                    rows.append((index + 1, []))
                # A comma that follows no cell stands for an empty one.
                rows[-1][1].append("" if word == "," else word.strip("\"'"))
                is_new_row = False
            has_cell = word != ","
    return None
