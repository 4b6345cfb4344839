import random
import re

import numpy as np
import pytest
from hypothesis import given, reject
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from handmorra import HandmorraError
from handmorra.cli.solve import MAX_BYTES, read_matrix
from handmorra.theory.table import parse_matrix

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
        ("0,25\t0,75", [0.25, 0.75]),
        ("-0,5\t3,1", [-0.5, 3.1]),
    ],
)
def test_thousands_are_told_from_decimals(text, payoffs):
    assert parse_matrix(text).payoffs.tolist() == [payoffs]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_any_encoding(tmp_path, encoding):
    path = tmp_path / "pari é dispari.CSV"
    path.write_bytes("metà;2,5;–3\r\npiù;-3;4\r\n".encode(encoding))
    matrix = read_matrix(path, print)
    assert (matrix.rows, matrix.payoffs.tolist()) == (("metà", "più"), GAME)


@pytest.mark.parametrize(
    "text",
    [
        "7,-2\n-1,6",
        ",I,II\nI,7,-2\nII,-1,6",
        "left,right\n7,-2\n-1,6",
        ",1,2\n1,7,-2\n2,-1,6",
        "me\\you,5,9\n3,7,-2\n1,-1,6",
        ",1:1,1:2\n1:1,7,-2\n1:2,-1,6",
        "| |a|b|\n|---|---|---|\n|a|7|-2|\n|b|-1|6|",
        "[[ 7 -2]\n [-1  6]]",
        "[[7, -2], [-1, 6]]",
        "[\n  [7, -2],\n  [-1, 6],\n]",
        "[[7.\n  -2.]\n [-1.e+00 6.]]",
        "[7, -2]\n[-1, 6]",
        "((7, -2), (-1, 6))",
        "A = np.array([[7, -2],\n              [-1, 6]], dtype=float)",
        '[["", "a", "b"], ["x", 7, -2], ["y", -1, 6]]',
        "A = [7 -2; -1 6];",
        "[7, -2\n-1, 6]",
        "{{7, -2}, {-1, 6}}",
        "     [,1] [,2]\n[1,]    7   -2\n[2,]   -1    6",
        '"a" "b"\n"x" 7 -2\n"y" -1 6',
        "\\begin{pmatrix}\n7 & -2 \\\\\n-1 & 6\n\\end{pmatrix}",
        ",1st,2nd\n1st,7,-2\n2nd,-1,6",
        "| |**a**|b|\n|:--|--:|:-:|\n|**x**|**7**|-2|\n|y|`-1`|6|",
        "| |a|b|\n|-|-|-|\n|x|7|-2|\n|y|-1|6|",
        "+---+---+\n| 7 |-2 |\n+---+---+\n|-1 | 6 |\n+---+---+",
        "\\begin{bmatrix} 7 & -2 \\\\ -1 & 6 \\end{bmatrix}",
        "Out[3]: array([[ 7, -2],\n       [-1,  6]])",
        "[[np.float64(7.0), np.float64(-2.0)], [np.int64(-1), np.int64(6)]]",
        "[array([7, -2]), array([-1, 6])]",
        "Float64[7 -2; -1 6]",
        "A <- rbind(c(7, -2),\n           c(-1, 6))",
        "[b]x,7,-2\n[i]y,-1,6",
        ",7,-2\n,-1,6",
        "Bid 1,7,-2\nBid 2,-1,6",
        "7,-2;-1,6",
        "7 -2; -1 6;\n",
        "A = \\begin{pmatrix} \\mathbf{7} & -2 \\\\ -\\frac{2}{2} & 6 \\end{pmatrix}",
        "\\left[\\begin{matrix}\\frac71 & -2\\\\-1 & 6\\end{matrix}\\right]",
        "\\begin{tabular}{lrr}\n\\toprule\n & a & b \\\\\n\\midrule\n"
        "x & 7 & -2 \\\\\ny & -1 & 6 \\\\\n\\bottomrule\n\\end{tabular}",
        "Bid,low,high\n1,7,-2\n2,-1,6",
        "#,low,high\n0,7,-2\n1,-1,6",
        '"V1" "V2"\n"1" 7 -2\n"2" -1 6',
        "   0  1\n0  7 -2\n1 -1  6",
        "Year,2023,2024\nx,7,-2\ny,-1,6",
        ",move,a,b\n0,x,7,-2\n1,y,-1,6",
        ',"(1,1)","(1,2)"\n"(1,1)",7,-2\n"(1,2)",-1,6',
        "julia> A\n2×2 Matrix{Rational{Int64}}:\n 7//1 -2//1\n -1//1 6//1",
        "My game\n[[7, -2],  # hers\n [-1, 6]]",
        "7,-2\n# 3,4\n-1,6",
        "7,,-2\n-1,,6",
    ],
)
def test_a_matrix_as_programs_print_it(text):
    assert parse_matrix(text).payoffs.tolist() == [[7, -2], [-1, 6]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a,7,-2\nb,-1,6\nsum,6,4", "row 'sum' was left out"),
        (",a,b,Total geral\nx,7,-2,2.5\ny,-1,6,2.5\nTotal geral,3,2,2.5", "column 'Total geral'"),
        (",a,b,Total,Mean\nx,7,-2,5,2.5\ny,-1,6,5,2.5", "column 'Mean' was left out"),
        (",a,b,row min\nx,7,-2,-2\ny,-1,6,-1\ncol max,7,6,", "'col max' was left out"),
        ("me,a,b,All\nx,7,-2,5\ny,-1,6,5\nAll,6,4,10", "column 'All' was left out"),
        ("Year,2024\n\nSum of gain,Columns\nRows,a,b\nx,7,-2\ny,-1,6", "skipped: line 1, 3"),
        ("Row Labels,1,2,Grand Total\n1,7,-2,5\n2,-1,6,5\nGrand Total,6,4,10", "'Grand Total'"),
    ],
)
def test_what_is_left_out_is_said(text, words):
    notes = []
    assert parse_matrix(text, notes.append).payoffs.tolist() == [[7, -2], [-1, 6]]
    assert words in " ".join(notes)


@pytest.mark.parametrize(
    "text",
    [
        "1,2\n3,4",
        "3,0\n5,1",
        "7,-2,\n-1,6,\n",
        "[[7,-2],\n[-1,6],\n[3,0]]",
        "|7|-2|\n|-1|6|\n|3|0|",
        "5,0\n0,5",
        "58%,95%\n93%,70%",
        "$5,$8\n$9,$2",
        "A,3,8\nB,7,-2\nC,-1,6\nD,2,0",
        "1,5;2,5\n3,5;0,5",
        "1/2,1/3\n1/4,2/3",
        "1.250,2.500\n3.000,0.125",
        "-4,1,3\n2,0,-1\n5,-3,2\n0,1,1",
        ",odds,evens\nodds,1,-1\nevens,-1,1",
        ",R,P,S\nR,0,-1,1\nP,1,0,-1\nS,-1,1,0",
        ",left,right\nleft,0.6,0.9\ncentre,0.8,0.7\nright,0.9,0.1",
        ",low,expected,high\nbuild,-4,2,9\nwait,1,0,3",
        "C1,C2,C3\n1,7,-2\n2,-1,6",
        "left,middle,right\n3,7,-2\n-4,-1,6",
        ",A,B,C\nx,7,-2,5\ny,-1,6,5",
        "1,2,3\n4,5,6\n7,8,9",
        "move,stay\n0,1\n1,0",
        "1. 7.\n2. 0.5",
        ",L,R\nU,0.9,0.2\nM,0.3,0.8\nD,0.5,0.5",
        '"Dive left" 1 -1\n"Dive right" -1 2',
        ",L,R\nhedge,0.4,0.6\nU,2,-1\nD,-1,1",
        ",Min,Mid,Max\nMin,0,1,-1\nMid,-1,0,1\nMax,1,-1,0",
    ],
)
def test_an_ordinary_matrix_keeps_every_number(text):
    numbers = re.findall(
        r"(?<![A-Z])\d+(?:[./]\d+)?", re.sub(r",(?=5)", ".", text) if ";" in text else text
    )
    assert parse_matrix(text, pytest.fail).payoffs.size == len(numbers)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("\tC\tD\nC\t3,3\t0,5\nD\t5,0\t1,1", "'3,3' and the like may be pairs"),
        (";C;D\nC;3,3;0,5\nD;5,0;1,1", "pairs"),
        (";L;R\nU;(3,1);(0,4)\nD;(1,3);(2,2)", r"'\(3,1\)' and the like may be pairs"),
        ("\tL\tR\nU\t3, 1\t0, 4\nD\t1, 3\t2, 2", "pairs"),
        (',L,R\nU,"3, 1","0, 4"\nD,"1, 3","2, 2"', "pairs"),
        ("(3,1),(0,4)\n(1,3),(2,2)", "pairs"),
        ("[[(1, -1), (2, -2)], [(0, 0), (3, -3)]]", "pairs"),
        ("|U|2,-2|0,0|\n|D|1,-1|-3,3|", "pairs"),
        (",H,T\nH,1/-1,-1/1\nT,-1/1,1/-1", "pairs"),
        ("H,1,-1,-1,1\nT,-1,1,1,-1", "pairs"),
        ("3,1 2,7", "commas that may part cells, mark decimals"),
        ("x 3,1 2,7\ny 0,5 1,2", "commas"),
        ("7,1, 2,5\n3,8, -4,5", "commas"),
        ("7,000,-2,500\n-3,000,4,000", "commas"),
        ("1.000\t2.500\n300\t4.000", "thousands or decimals"),
        ('"1,500",2\n', "thousands or decimals"),
        ("1.500;2\n", "thousands or decimals"),
        ("Stake,low,high\n1,7,-2\n2,-1,6", "first column may hold payoffs or names"),
        ("Price,low,high\n9,7,-2\n5,-1,6", "first column"),
        ("2023,7,-2\n2024,-1,6", "first column"),
        ("1,7,-2,0\n2,-1,6,0\n3,1,1,5", "first column"),
        ("row 1 7 -2\nrow 2 -1 6", "first column"),
        ("x: 7, -2\ny: -1, 6", "first column"),
        (",a,b\nx,7,-2\ny,-1,6\n,2.5,3", "first column"),
        ("Price,3,8\nA,7,-2\nB,-1,6\nC,2,0", "line 1 may hold payoffs or names"),
        ("| 0 | 1 |\n|---|---|\n| 7 | -2 |\n| -1 | 6 |", "line 1 may hold"),
        ("2 2\n7 -2\n-1 6", "line 1 may hold"),
        ("lO,-l\n7,-2\n-1,6", "line 1 may hold"),
        ("x,2\n3,4\n", "line 1, which begins with 'x'"),
        (",2\n3,4\n", "line 1, which begins with ''"),
        ("My,game\n7,-2,0\n-1,6,0", "line 1 may be a title"),
        ("a,b\nx,y\n1,2\n", "line 1 may be a title"),
        ("a,1,2\nb,,\n", "line 2 may be a title, names or a row that lacks cells"),
        ("a,7,-2\nb,-1,6\nTotal,6,5", "'Total' may be a move or a margin"),
        (",a,b,probability\nx,7,-2,0.44\ny,-1,6,0.56", "'probability' may be a move"),
        (",L,R\nU,2,-1\nD,-1,1\nq,0.4,0.6", "last row may be probabilities"),
        (",L,R,p\nU,1,-1,1/2\nD,-1,1,1/2", "last column may be probabilities"),
        (",L,R\nU,0.9,0.2\nD,0.3,0.8\nq,0.5,0.5", "last row may be probabilities"),
        (",L,R,p\nU,0.9,0.2,0.4\nD,0.3,0.8,0.6", "last column may be probabilities"),
        ("1. 2 -3\n2. -3 4", "first column may hold payoffs or names"),
        ("1.,0.5,0.2\n2.,0.3,0.8", "first column may hold payoffs or names"),
        ("(1) 2 -3\n(2) -3 4", "first column may hold payoffs or names"),
        (",L,R,Min\nU,3,-1,-1\nD,-2,4,-2", "last column may be the worst case"),
        (",L,R\nU,3,-1\nD,-2,4\nHighest,3,4", "last row may be the worst case"),
        ("| |C|D|\n|-|-|-|\n| C | 3, 3 | 0, 5 |\n| D | 5, 0 | 1, 1 |", "'5, 0' and the like"),
        ("a,7,-2\nb,-1,6\nJumla,6,4", "last row may be a total"),
        ("7,-2,5\n-1,6,5\n6,4,10", "last row may be a total"),
        ("me,you,gain\n1,1,7\n1,2,-2\n2,1,-1\n2,2,6", "a row or one cell"),
        ("7,,-2\n-1,,6\n3,,0", "an empty column"),
        ("7,-2\n-1,6\n\n5,1\n2,9", "line 4 may begin a second matrix"),
        ("[[7,-2],[-1,6]]\n[[5,1],[2,9]]", "outside its array"),
    ],
)
def test_what_could_be_read_in_two_ways_is_refused(text, doubt):
    with pytest.raises(HandmorraError, match=doubt):
        parse_matrix(text)


@pytest.mark.parametrize("rows", [["1", "2", "3"], ["2023", "2024", "2025"], ["-1", "x", "x"]])
def test_the_corner_that_a_refusal_asks_for_settles_it(rows):
    text = "row\\column,5,10\n" + "".join(f"{name},7,-2\n" for name in rows)
    matrix = parse_matrix(text)
    assert (list(matrix.rows), matrix.columns) == (rows, ("5", "10"))


@pytest.mark.parametrize(
    "text",
    [
        "[[1, 2], [3]]",
        "[[1, 2], [3, 4]",
        "[[1,, 2], [3, 4, 5]]",
        "[[1 2 ... 9]\n [3 4 ... 9]]",
        "[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]",
        "[[(1, -1), (2, -2)], [(0, 0), (3, -3)]]",
        "[[1, 2], [3, 4]] * 2",
        "[[1, 2], [3, 4]]\n5, 6",
        "[[1, 2], [3, 4]]'",
        "np.transpose([[1, 2], [3, 4]])",
        "-\\begin{pmatrix} 7 & -2 \\\\ -1 & 6 \\end{pmatrix}",
        "cbind(c(1, 2), c(3, 4))",
        "matrix(c(1, 2, 3, 4), 2)",
        "t(rbind(c(1, 2), c(3, 4)))",
        ",a,b,c\nx,7,-2,1\ny,-1,6,0\nz,7,6,",
        "7,-2,5\n-1,6,5\n6,4,",
    ],
)
def test_an_array_that_is_no_plain_matrix_is_refused(text):
    with pytest.raises(HandmorraError):
        parse_matrix(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"matrix": [[2, -3], [-3, 4]]}', "JSON object. Keep only the matrix"),
        ('{\n "matrix": [\n  [2, -3],\n  [-3, 4]\n ]\n}', "JSON object"),
        ("  Go left  Go right\nDive left  1  -1\nDive right  -1  2", "'left'.* part of a name"),
        ("Stay  1  -1\nDive right  -1  2", "'right'.* part of a name"),
        (",R,P,S\nR,,-1,1\nP,1,,-1\nS,-1,1,", "diagonal is empty"),
        (",-1,1\n1,,-1\n-1,1,", "diagonal is empty"),
        ("   R  P  S\nR    -1  1\nP  1    -1\nS -1  1", "diagonal is empty"),
        ("1,2\n3\n", "line 2 has 1 and line 1 has 2"),
        ("1,2\n\n3,x\n", "line 3, column 2 holds 'x', which is not a number"),
        ("1,2\nx,4\n", "line 2, column 1 holds 'x'"),
        ("1,,3\n4,5,6\n", "line 1, column 2 is empty"),
        ("1,1_0\n", "not a number"),
        ("1,2²\n", "not a number"),
        ("nan,1\ninf,2\n", "line 1, column 1 holds 'nan', which is not finite"),
        ("1,1e999\n", "not finite"),
        ("1,1/0\n", "not finite"),
        ("#DIV/0!,1\n2,3\n", "not finite"),
        (",a\nx,1,2\n", "line 1 may be a title, names"),
        ("a,b\n", "no numbers"),
        pytest.param("1\n" * 501, "limit is 500", id="tall"),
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
    lines = [
        ",".join(["", *(f"c{k}" for k in range(500))]),
        *(f"r{k}," + "1," * 500 for k in range(500)),
    ]
    assert parse_matrix("\n".join(["Title", *lines])).payoffs.shape == (500, 500)
    (tmp_path / "big.csv").write_bytes(b"1" * (MAX_BYTES + 1))
    with pytest.raises(HandmorraError, match="16 MB"):
        read_matrix(tmp_path / "big.csv", print)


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
    try:
        assert parse_matrix(text).payoffs.tolist() == payoffs.tolist()
    except HandmorraError as error:  # Chance may draw a total or a count, which is refused.
        assert " may " in str(error)
        reject()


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


@pytest.mark.parametrize("separator", ["\t", ";", " | "])
@pytest.mark.parametrize(
    "cells", [("-1,-1", "-3,0", "0,-3", "-2,-2"), ("3, 100", "2, 700", "1, 400", "5, 200")]
)
def test_pairs_of_payoffs_are_named_as_such_and_as_typed(cells, separator):
    text = "_L_R\nU_{}_{}\nD_{}_{}".format(*cells).replace("_", separator)
    with pytest.raises(HandmorraError, match="may be pairs") as refusal:
        parse_matrix(text)
    assert str(refusal.value).split("'")[1] in cells
