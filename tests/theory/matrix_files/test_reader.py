import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from handmorra import HandmorraError
from handmorra.theory.matrix_files.reader import MAX_BYTES, parse_matrix, read_matrix

GAME = [[2.5, -3], [-3, 4]]
BARE = [
    "2.5,-3\n-3,4",
    "2,5;-3\r\n-3;4\r\n",
    "2.5;-3\r-3;4\r",
    "2,5\t-3\n-3\t4\n",
    "2.5 -3\n -3   4\n",
    '"2,5","-3"\n"-3","4"\n',
    "sep=;\n2,5;-3\n-3;4\n",
    "\n\n,,\n,2.5, -3,,\n\n,-3 , 4,,\n,,\n",
    "5/2,−3\n–3,+4\n",
    "2½,(3)\n- 3,8/2\n",
    "2 1/2,-3e0\n-300%,$4.00\n",
    "Odds and evens\n\n2.5,-3\n-3,4\n\nSource\n",
    "Odds; evens, for two, by hand\n2.5,-3\n-3,4\nNote: the row gains\n",
    "# saved 2024, 12\n2.5,-3\n-3,4\n",
]
LABELLED = [
    ",one,two\none,2.5,-3\ntwo,-3,4\n",
    "move;one;two\none;2,5;-3\ntwo;-3;4\n",
    '"one" "two"\n"one" 2.5 -3\n"two" -3 4\n',
    "Payoffs,,\n,,\n,one,two\none,2.5,-3\ntwo,-3,4\n",
    ",,Colin,\n,,one,two\nRose,one,2.5,-3\n,two,-3,4\n",
    ",one,two,Total\none,2.5,-3,-0.5\ntwo,-3,4,1\nTotal,-0.5,1,0.5\n",
    "| |one|two|\n|---|---|---|\n|one|2.5|-3|\n|two|-3|4|\n",
]


@pytest.mark.parametrize("text", BARE)
def test_a_bare_matrix_as_people_save_it(text):
    matrix = parse_matrix(text)
    assert matrix.payoffs.tolist() == GAME
    assert (matrix.rows, matrix.columns) == (("row 1", "row 2"), ("column 1", "column 2"))


@pytest.mark.parametrize("text", LABELLED)
def test_a_labelled_matrix_as_people_save_it(text):
    matrix = parse_matrix(text)
    assert matrix.payoffs.tolist() == GAME
    assert matrix.rows == matrix.columns == ("one", "two")


@pytest.mark.parametrize(
    ("text", "rows", "columns", "payoffs"),
    [
        ("a,b\n1,2\n", ["row 1"], ["a", "b"], [[1, 2]]),
        ("a,1,2\nb,3,4\n", ["a", "b"], ["column 1", "column 2"], [[1, 2], [3, 4]]),
        (",1,2\n1,2,-3\n2,-3,4\n", ["1", "2"], ["1", "2"], [[2, -3], [-3, 4]]),
        ("fingers,0,1\n0,2,-3\n1,-3,4\n", ["0", "1"], ["0", "1"], [[2, -3], [-3, 4]]),
        ("A\\B,9,5\nx,1,2\n", ["x"], ["9", "5"], [[1, 2]]),
        (",1:1,1:2\n1:1,0,2\n", ["1:1"], ["1:1", "1:2"], [[0, 2]]),
        (",only\na,1\nb,2\n", ["a", "b"], ["only"], [[1], [2]]),
        ("1\n2\n", ["row 1", "row 2"], ["column 1"], [[1], [2]]),
        ("7", ["row 1"], ["column 1"], [[7]]),
        ("a,1\nTotal,5\n", ["a", "Total"], ["column 1"], [[1], [5]]),
    ],
)
def test_labels_are_told_from_payoffs(text, rows, columns, payoffs):
    matrix = parse_matrix(text)
    assert (list(matrix.rows), list(matrix.columns)) == (rows, columns)
    assert matrix.payoffs.tolist() == payoffs


@pytest.mark.parametrize(
    ("text", "payoffs"),
    [
        ("1.500,2", [1.5, 2]),
        ("1,500;2", [1.5, 2]),
        ("1.500;2,5", [1500, 2.5]),
        ('"1,500",2.5', [1500, 2.5]),
        ("1 500;1.234.567,5", [1500, 1234567.5]),
        ("0.125;2", [0.125, 2]),
    ],
)
def test_thousands_are_told_from_decimals(text, payoffs):
    assert parse_matrix(text).payoffs.tolist() == [payoffs]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_any_encoding(tmp_path, encoding):
    path = tmp_path / "pari é dispari.CSV"
    path.write_bytes("à;2,5;–3\r\nè;-3;4\r\n".encode(encoding))
    assert read_matrix(path).payoffs.tolist() == GAME
    assert read_matrix(path).rows == ("à", "è")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2\n3\n", "line 2 has 1 payoff and line 1 has 2"),
        ("1,2\n3,4,5\n6,7\n", "line 2 has 3 payoffs"),
        ("a,1,2\nb,,\n", "line 2 has 0 payoffs"),
        ("1,2\n\n3,x\n", "line 3, column 2 holds 'x', which is not a number"),
        ("x,2\n3,4\n", "line 1, column 1 holds 'x'"),
        ("x,2,3\n4,5,6\n7,8,9\n", "line 1, column 1 holds 'x'"),
        ("1,2\nx,4\n", "line 2, column 1 holds 'x'"),
        ("a,b\nx,y\n1,2\n", "line 2, column 1 holds 'x'"),
        ("1,,3\n4,5,6\n", "line 1, column 2 is empty"),
        ("1,1_0\n", "not a number"),
        ("1,2²\n", "not a number"),
        ("nan,1\ninf,2\n", "line 1, column 1 holds 'nan', which is not finite"),
        ("1,1e999\n", "not finite"),
        ("1,1/0\n", "not finite"),
        ("#DIV/0!,1\n2,3\n", "not finite"),
        ('"1,500",2\n', "may be a decimal point"),
        ("1.500;2\n", "may be a decimal point"),
        ("a,b,c,d\n1,2\n", "too many labels"),
        (",a\nx,1,2\n", "too few labels"),
        ("a,b\n", "no numbers"),
        pytest.param("1\n" * 501, "501 rows by 1 columns, and the limit is 500", id="tall"),
        pytest.param("1," * 501, "limit is 500", id="wide"),
        pytest.param("1\n" * 4000, "limit is 500", id="very tall"),
        pytest.param("1\n" * 10**6, "limit is 500", id="a million lines"),
        pytest.param("1," * 10**6, "limit is 500", id="a million cells"),
        pytest.param(
            "1,2\n" * 99 + '"' + ("1," * 499 + "2\n") * 400, "quotation mark", id="open quote"
        ),
    ],
)
def test_a_bad_matrix_is_refused_by_its_cell_or_limit(text, cause):
    with pytest.raises(HandmorraError, match=cause):
        parse_matrix(text)


def test_the_largest_matrix_is_read_and_a_larger_file_is_not(tmp_path):
    lines = [",".join(["", *(f"c{k}" for k in range(500))]), *["r," + "1," * 500] * 500]
    assert parse_matrix("\n".join(["Title", *lines])).payoffs.shape == (500, 500)
    (tmp_path / "big.csv").write_bytes(b"1" * (MAX_BYTES + 1))
    with pytest.raises(HandmorraError, match="16 MB"):
        read_matrix(tmp_path / "big.csv")


@given(
    arrays(
        float,
        array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=4),
        elements=st.floats(allow_nan=False, allow_infinity=False),
    ),
    st.sampled_from([(",", "."), (";", ","), ("\t", ".")]),
    st.booleans(),
)
def test_what_is_written_is_read_back(payoffs, style, has_labels):
    separator, mark = style
    rows = [[repr(cell).replace(".", mark) for cell in row] for row in payoffs.tolist()]
    if has_labels:
        rows = [["", *"abcd"[: len(rows[0])]], *(["move", *row] for row in rows)]
    text = "\n".join(map(separator.join, rows))
    assert (parse_matrix(text).payoffs == payoffs).all()


def test_mangled_files_are_read_or_refused_and_never_crash():
    chance = random.Random(0)
    pieces = [*'[]&,;\t| "\n\r-−/.#\\%()½e0', "", "", "sep=", "1e400", "Total", "9" * 500, "\u2028"]
    outcomes = set()
    for _ in range(2000):
        text = chance.choice(
            [*BARE, *LABELLED, "[[1, 2],\n [3, 4]]", "[1 2; 3 4]", "1 & 2 \\\\\n3 & 4"]
        )
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(pieces) + text[at + chance.choice([0, 1, 1, 8]) :]
        try:
            matrix = parse_matrix(text)
        except HandmorraError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert matrix.payoffs.shape == (len(matrix.rows), len(matrix.columns))
            assert matrix.payoffs.size and np.isfinite(matrix.payoffs).all()
    assert outcomes == {"read", "refused"}
