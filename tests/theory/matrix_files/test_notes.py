"""Nothing is dropped or reinterpreted in silence."""

import pytest

from handmorra import HandmorraError
from handmorra.theory.matrix_files.reader import parse_matrix

GAME = [[7, -2], [-1, 6]]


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
        "move,a,b\n,7,-2\n,-1,6",
        "Bid 1,7,-2\nBid 2,-1,6",
        "7,-2;-1,6",
        "7 -2; -1 6;\n",
        "A = \\begin{pmatrix} \\mathbf{7} & -2 \\\\ -\\frac{2}{2} & 6 \\end{pmatrix}",
        "\\left[\\begin{matrix}\\frac71 & -2\\\\-1 & 6\\end{matrix}\\right]",
        "\\begin{tabular}{lrr}\n\\toprule\n & a & b \\\\\n\\midrule\n"
        "x & 7 & -2 \\\\\ny & -1 & 6 \\\\\n\\bottomrule\n\\end{tabular}",
    ],
)
def test_a_plain_or_pasted_matrix_needs_no_note(text):
    matrix = parse_matrix(text)
    assert (matrix.payoffs.tolist(), matrix.notes) == (GAME, ())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Bid,low,high\n1,7,-2\n2,-1,6", "first column was taken as the rows' names"),
        ("#,low,high\n0,7,-2\n1,-1,6", "first column was taken as the rows' names"),
        ('"V1" "V2"\n"1" 7 -2\n"2" -1 6', "first column was taken as the rows' names"),
        ("   0  1\n0  7 -2\n1 -1  6", "line 1 was taken as the columns' names"),
        ("Move,1,2\na,7,-2\nb,-1,6", "line 1 was taken as the columns' names"),
        ("Bid,10,20\n10,7,-2\n20,-1,6", "line 1 was taken as the columns' names"),
        ("lO,-l\n7,-2\n-1,6", "line 1 was taken as the columns' names"),
        (",4,-3\n4,7,-2\n-3,-1,6", "line 1 was taken as the columns' names"),
        ("O,7,-2\nl,-1,6", "first column was taken as the rows' names"),
        ("7,-2\n-1,6\n\nS,B", "line 4 ('S, B') was skipped"),
        (",a,b,Jumla\nx,7,-2,5\ny,-1,6,5\nJumla,6,4,10", "column 'Jumla' was left out"),
        (",a,b,Total geral\nx,7,-2,2.5\ny,-1,6,2.5\nTotal geral,3,2,2.5", "is the mean"),
        (",a,b,Total,Mean\nx,7,-2,5,2.5\ny,-1,6,5,2.5", "column 'Mean' was left out"),
        (",a,b,Row min\nx,7,-2,-2\ny,-1,6,-1", "'Row min' was left out"),
        (",a,b,worst\nx,7,-2,-2\ny,-1,6,-1\nbest,7,6,", "row 'best' was left out"),
        (",a,b,row min\nx,7,-2,-2\ny,-1,6,-1\ncol max,7,6,-", "'col max' was left out"),
        ("you,a,b,All\nme,,,\nx,7,-2,5\ny,-1,6,5\nAll,6,4,10", "column 'All' was left out"),
        ("Year,2024\n\nSum of gain,Columns\nRows,a,b\nx,7,-2\ny,-1,6", "line 1 ('Year, 2024')"),
        ("Year,a,b\n2021,7,-2\n2024,-1,6", "first column was taken as the rows' names"),
        ("Year,2023,2024\nx,7,-2\ny,-1,6", "line 1 was taken as the columns' names"),
        ("| me | 5 | 3 |\n|---|---|---|\n| x | 7 | -2 |\n| y | -1 | 6 |", "line 1 was taken as"),
        (",move,a,b\n0,x,7,-2\n1,y,-1,6", "first column ('0') was skipped"),
        ("julia> A\n2×2 Matrix{Rational{Int64}}:\n 7//1 -2//1\n -1//1 6//1", "line 2 ("),
        ("My game\n7,-2\n-1,6", "line 1 ('My game') was skipped"),
        ("7,-2\n# 3,4\n-1,6", "line 2 ('# 3, 4') was skipped"),
        ("My game\n[[7, -2],  # hers\n [-1, 6]]", "line 2 ('# hers') was skipped"),
        ("a,7,-2\nb,-1,6\nsum,6,4", "row 'sum' was left out"),
        ("Total,6,4\na,7,-2\nb,-1,6", "row 'Total' was left out"),
        (",a,b,Gesamtergebnis\nx,7,-2,5\ny,-1,6,5", "column 'Gesamtergebnis' was left out"),
        (
            "Sum of gain,Column Labels\nRow Labels,1,2,Grand Total\n"
            "1,7,-2,5\n2,-1,6,5\nGrand Total,6,4,10",
            "row 'Grand Total' was left out",
        ),
        (",a,b,probability\nx,7,-2,0.44\ny,-1,6,0.56", "column 'probability' was left out"),
        (",a,b,Weight (%)\nx,7,-2,44\ny,-1,6,56", "column 'Weight (%)' was left out"),
        (",boom,bust\nP(state),30%,70%\nx,7,-2\ny,-1,6", "row 'P(state)' was left out"),
        (",a,b,prob\nx,7,-2,7/16\ny,-1,6,9/16\nprob,1/2,1/2,", "row 'prob' was left out"),
        (",a,b,prob\nx,7,-2,7/16\ny,-1,6,9/16\nprob,1/2,1/2,2.5", "row 'prob' was left out"),
        ("| 7 | -2 |\n|---|---|\n| -1 | 6 |", "line 1 has a rule under it"),
        ("| 0 | 1 |\n|---|---|\n| 7 | -2 |\n| -1 | 6 |", "line 1 was taken as the columns' names"),
        ("# Created by Octave 9\n# name: A\n# rows: 2\n 7 -2\n -1 6", "line 3 ('#, rows:, 2')"),
        ("a,b,c\n,7,-2\n,-1,6", "column 'a' is empty"),
        ("7,,-2\n-1,,6", "column 2 is empty"),
        ("Unnamed: 0,a,b\n0,7,-2\n1,-1,6", "first column was taken as the rows' names"),
        (",,a,b\nRose,a,7,-2\n,b,-1,6", "('Rose') was skipped"),
    ],
)
def test_what_is_skipped_or_taken_as_a_name_is_said(text, words):
    matrix = parse_matrix(text)
    assert matrix.payoffs.tolist() == GAME
    assert words in " ".join(matrix.notes)


@pytest.mark.parametrize(
    ("text", "shape", "words"),
    [
        ("1,7,-2\n2,-1,6", (2, 3), "first column was taken as payoffs"),
        ("Bid,low,high\n10,7,-2\n20,-1,6", (2, 3), "first column was taken as payoffs"),
        ("Stake,low,high\n1,7,-2\n2,-1,6", (2, 3), "first column was taken as payoffs"),
        ("left,middle,right\n1,7,-2\n2,-1,6", (2, 3), "first column was taken as payoffs"),
        ("no,yes\n0,1\n1,0", (2, 2), "first column was taken as payoffs"),
        ("move,stay\n0,1\n1,0", (2, 2), "first column was taken as payoffs"),
        ("no,0,1\nyes,1,0\nmaybe,3,-1", (3, 2), "line 1 was taken as payoffs"),
        ("sell,2000,1950\nhold,1800,2200", (2, 2), "line 1 was taken as payoffs"),
        ("boom,bust\n2000,500\n1900,2500", (2, 2), "first column was taken as payoffs"),
        ("low,0,4\naverage,2,2\nhigh,4,0", (3, 2), "'average' was taken as a move"),
        (",x,y,wait\na,1,0,1\nb,0,1,1\nwait,1,1,1", (3, 3), "'wait' was taken as a move"),
        ("S,Z,O\n-1,6,0\n2,1,-4", (2, 3), "line 1 was taken as the columns' names"),
        ("0,1\n7,-2\n-1,6", (3, 2), "line 1 was taken as payoffs"),
        ("Bid,5,10\na,7,-2\nb,-1,6", (3, 2), "line 1 was taken as payoffs"),
        ("a,7,-2\nb,-1,6\nTotal,6,5", (3, 2), "'Total' was taken as a move"),
        ("a,7,-2\nb,-1,6\nJumla,6,4", (3, 2), "'Jumla' was taken as a move"),
        ("Jumla,6,4\na,7,-2\nb,-1,6", (3, 2), "'Jumla' was taken as a move"),
        (",a,b,worst\nx,7,-2,-2\ny,-1,6,-1", (2, 3), "'worst' was taken as a move"),
        ("none,7,-2\nsome,-1,6\nall,7,6", (3, 2), "'all' was taken as a move"),
        ("one,7,-2\nother,-1,6\nall,6,4", (3, 2), "'all' was taken as a move"),
        (",none,half,all\nnone,0,1,1\nhalf,1,0,1\nall,1,1,1", (3, 3), "'all' was taken as a"),
        ("min,7,-2\nmid,-1,6\nmax,7,6", (3, 2), "'max' was taken as a move"),
        (",a,b,z\na,0,1,1\nb,-1,0,-1\nz,-1,1,0", (3, 3), "'z' was taken as a move"),
        ("Price,low,high\n9,7,-2\n5,-1,6", (2, 3), "first column was taken as payoffs"),
        ("Rate,a,b\n1.5%,7,-2\n2%,-1,6\n4%,0,1", (3, 3), "first column was taken as payoffs"),
        ("2023,7,-2\n2024,-1,6", (2, 3), "first column was taken as payoffs"),
        ("0,5,8\n5,7,-2\n8,-1,6", (3, 3), "first column was taken as payoffs"),
        ("Price,9,5\na,7,-2\nb,-1,6", (3, 2), "line 1 was taken as payoffs"),
        ("2 2\n7 -2\n-1 6", (3, 2), "gives the size"),
        ("row 1 7 -2\nrow 2 -1 6", (2, 3), "every row is named 'row'"),
        ("move,id,a,b\nx,1,7,-2\ny,2,-1,6", (2, 3), "'id' was taken as payoffs"),
        ("me,you,gain\n1,1,7\n1,2,-2\n2,1,-1\n2,2,6", (4, 3), "lay them out as a table"),
        ("\ta\tb\nx\t(3,3)\t(0,5)\ny\t(5,0)\t(1,1)", (2, 2), "two players' payoffs"),
        ("S,-Z,E\n-1,6,0\n2,1,-4", (2, 3), "line 1 was taken as the columns' names"),
        ("7 pts,-2 pts\n-1,6", (1, 2), "line 1 was taken as the columns' names"),
        ("x,n/a,n/a\ny,-1,6", (1, 2), "line 1 was taken as the columns' names"),
        ("x: 7, -2\ny: -1, 6", (2, 1), "first column was taken as the rows' names"),
        (",a,b,weight\nx,7,-2,7\ny,-1,6,9", (2, 3), "'weight' was taken as a move"),
        (",a,b,Anteil\nx,7,-2,44%\ny,-1,6,56%", (2, 3), "'Anteil' was taken as a move"),
        (",a,b,p\nx,7,-2,7/16\ny,-1,6,9/16\nq,1/2,1/2,2.5", (3, 3), "'q' was taken as a move"),
        ("7,-2,0.44\n-1,6,0.56", (2, 3), "column 3 was taken as a move"),
        (",a,b,Expected\nx,7,-2,0.7\ny,-1,6,3.9", (2, 3), "'Expected' was taken as a move"),
        (",a,b\nx,7,-2\ny,-1,6\n,2.5,3", (3, 2), "row 3 was taken as a move"),
        (",7,-2\n,-1,6\n,3,0", (3, 2), "column 1 is empty"),
        ("7,\n-1,\n", (2, 1), "column 2 is empty"),
        ("1,2;3,4", (1, 2), "taken as one row, and '1,2' as one number"),
        ("100 200; 300 400", (1, 2), "taken as one row"),
        ("2,5\n-3,25", (2, 2), "'2,5' was taken as two payoffs"),
        ("3,1\n-0,7", (2, 2), "'3,1' was taken as two payoffs"),
        ("gain\n3,1\n2,7", (2, 2), "'3,1' was taken as two payoffs"),
        ("7,1, 2,5\n3,8, -4,5", (2, 4), "'7,1' was taken as two payoffs"),
        ("7,000,-2,500\n-3,000,4,000", (2, 4), "'7,000' was taken as two payoffs"),
        ("1.000\t2.500\n300\t4.000", (2, 2), "not as thousands"),
        (";C;D\nC;(3,3);(0,5)\nD;(5,0);(1,1)", (2, 2), "two players' payoffs"),
        (",H,T\nH,1/-1,-1/1\nT,-1/1,1/-1", (2, 2), "two players' payoffs"),
        ("H,1,-1,-1,1\nT,-1,1,1,-1", (2, 4), "the rival's gain"),
        ("- 7, 2\n- 1, 6", (2, 2), "not as a bullet"),
        ("up 7,2\ndown 1,6", (2, 1), "first column was taken as the rows' names"),
        ("\\pi & 2 \\\\ \\sqrt{2} & 3", (2, 1), "first column was taken as the rows' names"),
        ("(1),5,-2,1\n(2),3,2,-3", (2, 4), "first column was taken as payoffs"),
        ("$5,7,-2\n$8,-1,6", (2, 3), "first column was taken as payoffs"),
        ("5%,10%,15%\n7,-2,1\n-1,6,0", (3, 3), "line 1 was taken as payoffs"),
        ("10,20,30\n7,-2,1\n-1,6,0", (3, 3), "line 1 was taken as payoffs"),
        ("Price,3,8\nA,7,-2\nB,-1,6\nC,2,0", (4, 2), "line 1 was taken as payoffs"),
        ("Price,10,20\nlow,7,-2\nmid,-1,6\nhigh,2,0", (4, 2), "line 1 was taken as payoffs"),
        ("Stake,1,2,5,10\ncall,7,-2,1,0\nfold,-1,6,0,2", (3, 4), "line 1 was taken as payoffs"),
        ("10,7,-2\n20,-1,6", (2, 3), "first column was taken as payoffs"),
        ("fingers,guess,a\n1,1,0\n1,2,-2\n2,1,3", (3, 3), "'fingers' was taken as payoffs"),
        ("7,-2\n-1,6\n\n5,1\n2,9", (4, 2), "line 4 follows a gap"),
        ("[[7,-2],[-1,6]]\n[[5,1],[2,9]]", (4, 2), "line 2 follows a gap"),
        ('"a,5,1\nb",7,-2\nc,-1,6', (2, 2), "quotation marks join line 2"),
    ],
)
def test_what_is_kept_in_doubt_is_said(text, shape, words):
    matrix = parse_matrix(text)
    assert matrix.payoffs.shape == shape
    assert words in " ".join(matrix.notes)


@pytest.mark.parametrize(
    "text",
    [
        "C1,C2,C3\n1,7,-2\n2,-1,6",
        "I,II,III\n1,7,-2\n2,-1,6",
        "Plan A,Plan B,Plan C\n3,7,-2\n9,-1,6",
        "left,middle,right\n3,7,-2\n-4,-1,6",
        ",A,B,C\nx,7,-2,5\ny,-1,6,5",
    ],
)
def test_columns_that_are_plainly_moves_need_no_note(text):
    matrix = parse_matrix(text)
    assert (matrix.payoffs.shape, matrix.notes) == ((2, 3), ())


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
    ],
)
def test_an_ordinary_matrix_raises_no_doubt(text):
    assert parse_matrix(text).notes == ()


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
