"""Text as rows of cells, and a cell as a number, as spreadsheets and programs write them."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from handmorra.errors import HandmorraError

MAX_MOVES = 500
TOO_LARGE = f"it is too large: the limit is {MAX_MOVES} rows by {MAX_MOVES} columns."
COMMAS_IN_DOUBT = (
    "has commas that may part cells, mark decimals or thousands, or join pairs of payoffs. "
    "Put semicolons between the cells, with one payoff in each."
)
# Room for names, titles, notes and blank rows. Past these a file is refused unread.
_MAX_ROWS, _MAX_LINES, _MAX_LINE_LENGTH = MAX_MOVES + 50, 10 * MAX_MOVES, 100_000
# No number is written longer, and the patterns below need not face a line of digits.
_MAX_NUMBER_LENGTH = 400
# In order of preference: with decimal commas, both a semicolon and a comma seem to separate.
_SEPARATORS = "\t;,|"
_PLAIN = str.maketrans("，；│", ",;|", "\ufeff\u200b\u200e\u200f\u2060\x1a")
_SPELLINGS = str.maketrans("−–—‒‐‑﹣－⁄∕\u00a0\u2009\u202f’＋．", "--------//   '+.", "$€£¥") | {
    ord(sign): " " + unicodedata.normalize("NFKD", sign) for sign in "¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
}
_DECIMAL = {
    mark: re.compile(
        rf"(?:[1-9]\d{{0,2}}(?P<gap>[ '{other}])(?:\d{{2,3}}(?P=gap))*\d{{3}}|\d+|(?=[{mark}]\d))"
        rf"(?:[{mark}]\d*)?(?:e[-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
# A comment, a console's prompt, a fence, or the rule of a table in Markdown or plain text.
_IGNORED = re.compile(
    r"#[ #].*|(?:>+|julia>) \w+|\d+×\d+ .*:|```\w*|[─-╿]+|[-=+|:]{3,}|(?=.*(?:--|:-))[-=+|: ]+"
)
# LaTeX and R's printout as tab-separated cells. A factor before `\begin` stays, and is refused.
_LATEX = {
    r"\\(?:hline|\w+rule|cline\{[-\d]+\}|left[([]|right[])]|[][,])|\$": "",
    r"^(?:[^&=]*=)?\s*\\begin\{\w+\*?\}(?:\{[|lcr ]*\})?|\\end\{\w+\*?\}": "",
    r"\\(?:text|math)(?:bf|it|rm)?\{([^{}]*)\}": r"\1",
    r"\\[dt]?frac(?:\{(\d+)\}\{(\d+)\}|(\d)(\d))": r" \1\3/\2\4",
    "&": "\t",
}
_R_PRINTOUT = {r"\s+": "\t", r"\[(\d+),\]": r"row \1", r"\[,(\d+)\]": r"column \1"}
# Comments, and what wraps a number or a row: `np.float64(7)`, `array([7, -2])` or R's `c(7, -2)`.
_WRAPPERS = {
    r"#.*|np\.(?:float|int)\d+\(([^()]*)\)": r"\1",
    r"\b(?:np\.)?array\((\[[^][()]*\])\)|\bc(\([^()]*\))": r"\1\2",
}
# What may precede an array, as in `A = np.array(`. Other calls may transpose or change it.
_OPENING = re.compile(
    r"(?m)^ *+(?:(?:>+|julia>|Out\[\d+\]:) *)?(?:[\w.]+ *(?:=|<-) *)?(?:rbind(?=\()|(?=\(\s*[(\[])"
    r"|(?:[\w.]*(?i:array|mat|matrix|tensor|frame|game|solve)\(|(?:Float|Int)\d*)?(?=[\[{]))"
)
_ROW = r"[\[({]([^][(){}]*+)[])}]"
_ARRAY = re.compile(
    rf"(?m)(?:[\[({{](?:\s*{_ROW}\s*[,;]?)++\s*[])}}]|{_ROW}(?:(?:,\s*| *\n\s*){_ROW})*+)"
    r"(?:,\s*(?:dtype=[\w.'\"]+|float|int))?\s*?\)?[ ,;]*$"
)


class Row(NamedTuple):
    line: int
    cells: list[str]


def readings_of(cell: str) -> dict[str, float]:
    """The cell's number under each decimal mark that makes sense of it. It may not be finite."""
    text = cell.translate(_SPELLINGS).replace("⁄", "/").lower().strip().lstrip("'=").strip('" ')
    if len(text) > _MAX_NUMBER_LENGTH:
        return {}
    factor = 1.0
    if text.startswith("(") and text.endswith(")"):  # An accountant's minus.
        text, factor = text[1:-1].strip(), -1.0
    elif text.startswith(("-", "+")):
        text, factor = text[1:].lstrip(), -1.0 if text[0] == "-" else 1.0
    if text.endswith("%"):
        text, factor = text[:-1].rstrip(), factor * 100
    if fraction := re.fullmatch(r"(?:(\d+) +)?(\d+) *//? *(\d+)", text):
        whole, above, below = (float(number or 0) for number in fraction.groups())
        return {".": (whole * below + above) / below / factor if below else math.nan}
    if re.fullmatch(r"nan|inf|infinity|∞|#?n/a|#(?:div/0|num|value|ref|name)[!?]", text):
        return {".": math.nan}
    return {
        mark: float(text.replace(found["gap"] or "_", "").replace(mark, ".")) / factor + 0.0
        for mark in (".," if "." in text or "," in text else ".")
        if (found := _DECIMAL[mark].fullmatch(text))
    }


def read_sheet(text: str) -> tuple[list[Row], str, list[int]]:
    """The filled rows, the separator (none in an array), and the filled columns' numbers."""
    lines = re.split(r"\r\n?|\n", text.rstrip("\t;, \r\n"), maxsplit=_MAX_LINES)
    if len(lines) > _MAX_LINES or max(map(len, lines)) > _MAX_LINE_LENGTH:
        raise HandmorraError(TOO_LARGE)
    lines = [line if line.isascii() else line.translate(_PLAIN) for line in lines]
    separator, records = _array(lines) or _table(lines)
    rows: list[Row] = []
    for line, record in records:
        cells = [cell.strip().strip("*`") for cell in record]  # Markdown's bold and code
        while cells and not cells[-1]:
            cells.pop()
        rows += [Row(line, cells)] if cells else []
        if max(len(rows), len(cells)) > _MAX_ROWS:
            raise HandmorraError(TOO_LARGE)
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    rows = [Row(line, [cells[i] for i in used if i < len(cells)]) for line, cells in rows]
    return rows, separator, [index + 1 for index in used]


def _rewritten(text: str, rules: dict[str, str]) -> str:
    for pattern, plain in rules.items():
        text = re.sub(pattern, plain, text)
    return text


def _array(lines: list[str]) -> tuple[str, Iterator[Row]] | None:
    """The rows of a bracketed array, if the text around it holds no more payoffs."""
    text = _rewritten("\n".join(lines), _WRAPPERS)
    if re.search(r"""\{\s*["'][^"'\n]*["']\s*:""", text):
        raise HandmorraError("it holds a JSON object. Keep only the matrix, as [[7, -2], [-1, 6]].")
    if re.fullmatch(r"(?:-?[\d.]++(?:(?:, ?| )-?[\d.]++)++(?:; ?|$)){2,}", text.strip()):
        # MATLAB's `7,-2;-1,6` without its brackets, unless it is one row such as `1,5;2,5`.
        text = text if all(map(readings_of, text.split(";"))) else f"[{text}]"
    if not (opening := _OPENING.search(text)) or not (array := _ARRAY.match(text, opening.end())):
        return None
    if re.search(r"(?m)(?:^|[\[({,]) *-?\d", text[: opening.start()] + text[array.end() :]):
        raise HandmorraError("it holds numbers outside its array. Keep only the matrix.")
    parts = re.findall(_ROW, array[0])
    # Within one pair of brackets, MATLAB ends a row by a semicolon or a new line.
    parts = parts if parts[1:] else re.split("[;\n]", parts[0])
    cut = (re.findall(r""""([^"]*)"|'([^']*)'|([^,\s]+)|,(?=\s*,)""", part) for part in parts)
    return "", (Row(line, list(map("".join, cells))) for line, cells in enumerate(cut, start=1))


def _table(texts: list[str]) -> tuple[str, Iterator[Row]]:
    lines = [(n, "" if _IGNORED.fullmatch(it.strip()) else it) for n, it in enumerate(texts, 1)]
    if any("&" in text and "\\\\" in text for text in texts):
        lines = [(n, it) for n, text in lines for it in _rewritten(text, _LATEX).split(r"\\")]
    elif any(re.match(r"\s*\[(\d+,|,\d+)\]", text) for text in texts):
        lines = [(n, _rewritten(text, _R_PRINTOUT)) for n, text in lines]
    if excel_hint := re.fullmatch(r'(?i)"?sep=([^"])"?[,;\t]*', texts[0]):
        return excel_hint[1], _records(lines[1:], excel_hint[1])
    # The separator is the one that sets most numbers apart in the last lines, clear of titles.
    sample = [line for line in lines if re.search(r"\d", line[1])][-12:]

    def numbers_cut_by(separator: str) -> int:
        rows = (row.cells[:MAX_MOVES] for line in sample for row in _records([line], separator))
        return sum(bool(readings_of(cell)) for cells in rows if cells[1:] for cell in cells)

    best = max(_SEPARATORS, key=numbers_cut_by)
    if not numbers_cut_by(best):  # Spaces come last, as names and numbers hold them too.
        last = sample[-1][1] if sample else ""
        best = next((it for it in "\t;|," if it in last), " " if " " in last.strip() else ",")
    # Commas would make one cell of two numbers with a tab or a semicolon between them.
    between = sample and re.search(r",[^,]*\d\)? *([\t;|]) *\(?[-−]?\d", sample[-1][1])
    if best == "," and between:
        best = between[1]
    for line, text in sample if best == "," else ():
        if re.fullmatch(r"(?:\D+, )?(?:-?\d+,\d+,? +)+-?\d+,-?\d+", text.strip()):
            raise HandmorraError(f"line {line} {COMMAS_IN_DOUBT}")
    return best, _records(lines, best)


def _records(lines: list[tuple[int, str]], separator: str) -> Iterator[Row]:
    texts = (f"{text.expandtabs(1) if separator == ' ' else text}\n" for _, text in lines)
    reader, done = csv.reader(texts, delimiter=separator, skipinitialspace=True), 0
    try:
        for cells in reader:
            # A quoted name may run over two lines, but must not swallow a row of payoffs.
            if reader.line_num > done + 1 and re.search(r"[,;\t]-?\d+\n.", "".join(cells)):
                raise csv.Error
            done = reader.line_num
            yield Row(lines[done - 1][0], cells)
    except csv.Error as error:
        raise HandmorraError(f"line {lines[done][0]} leaves a quotation mark open.") from error
