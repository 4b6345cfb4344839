import json
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handmorra.errors import HandmorraError
from handmorra.textfile import parse_json, read_text

values = st.recursive(
    st.none() | st.floats(allow_nan=False, allow_infinity=False) | st.text('[]{}"\\é', max_size=50),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=12,
)


@given(values)
def test_ordinary_json_is_read_whatever_brackets_its_strings_hold(value):
    assert parse_json(json.dumps(value)) == value


@pytest.mark.parametrize("text", ["NaN", "[1e999]", "-Infinity", "[" * 33 + "]" * 33, "{", ""])
def test_other_json_is_refused(text):
    with pytest.raises(ValueError, match=r"finite|nested|not valid"):
        parse_json(text)


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"],
)
def test_text_is_read_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "text"
    path.write_bytes("caffè;1".encode(encoding))
    assert read_text(path, 100) == "caffè;1"


@pytest.mark.parametrize(
    ("content", "cause"), [(b" \n", "empty"), (b"PK\3\4\0\0", "not a text"), (b"1" * 101, "limit")]
)
def test_a_wrong_file_is_refused(tmp_path, content, cause):
    path = tmp_path / "text"
    path.write_bytes(content)
    with pytest.raises(HandmorraError, match=cause):
        read_text(path, 100)


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=30), st.binary(max_size=40))
def test_unicode_is_never_garbled_however_odd_it_looks(tmp_path_factory, words, noise):
    path, text = tmp_path_factory.getbasetemp() / "odd", f"1,{words},{b64encode(noise).decode()}"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        path.write_bytes(text.encode(encoding))
        assert read_text(path, 1000, pytest.fail) == text


@pytest.mark.parametrize(
    ("text", "page"),
    [
        (";колодец;ножницы", "cp1251"),
        (";kámen;nůžky;papír", "cp1250"),
        ('wins = [["słoń", "depcze", "człowiek"]]', "cp1250"),
        ("a,€1,€2\nb,–€3,€4", "cp1252"),
        ("Café,½\nBrünnen,2", "cp1252"),
        (";saldırı;savunma;geri çekilme;barış", "cp1254"),
        (";akmens;šķēres;papīrs", "cp1257"),
        (";가위;바위;보", "cp949"),
        (";石頭;剪刀;布", "big5"),
        (";πέτρα;χαρτί", "cp1253"),
        ("グー,1\nチョキ,2", "cp932"),
    ],
)
def test_a_code_page_is_read_and_the_guess_is_told(tmp_path, text, page):
    path, warnings = tmp_path / "text", []
    path.write_bytes(text.encode(page))
    assert read_text(path, 100, warnings.append) == text
    assert "was read as" in warnings[0]


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b"\x81\x00\x00\xff\x8d"])
def test_a_refusal_is_the_only_message(tmp_path, caplog, content):
    path = tmp_path / "text"
    path.write_bytes(content)
    with pytest.raises(HandmorraError):
        read_text(path, 100)
    assert not caplog.records


def test_a_name_that_the_system_refuses_gets_a_message(tmp_path):
    with pytest.raises(HandmorraError, match=r"cannot be read|does not exist"):
        read_text(tmp_path / ("a" * 300), 100)


@pytest.mark.parametrize("names", ["señal piedra tijera", "forêt élève où", "papel piedra niño"])
def test_a_few_western_names_are_not_taken_for_central_european(tmp_path, names):
    text = "".join(f"{name};0;1;-1\r\n" for name in names.split())
    (tmp_path / "table.csv").write_bytes(text.encode("cp1252"))
    assert read_text(tmp_path / "table.csv", 1000) == text
