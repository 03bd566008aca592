import pytest

from bridge.files.encoding import decode
from bridge.i18n.render import render
from rules import RulesError

POLISH = [
    "Żółć",
    "Strzelba myśliwska",
    "Ręczny",
    "Pieprzę",
    "Broń",
    "Łuk",
    "PIĘŚĆ",
    "Gęsty",
    "Mały",
    "Wąż",
]
PORTUGUESE = [
    "Canhão",
    "Três canos",
    "Francês",
    "Lança-chamas",
    "Você",
    "Potência",
    "nº 5",
    "Revólver",
    "TRÊS",
    "Canhões",
]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_reads_unicode_with_and_without_a_mark(encoding):
    assert decode("name\r\nŻółć 🎯\rnão\n".encode(encoding)) == "name\nŻółć 🎯\nnão\n"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [(name, "cp1250") for name in POLISH]
    + [(name, "cp1252") for name in [*PORTUGUESE, "Cañón", "Ø 5 – ½"]],
)
def test_one_name_is_enough_to_tell_the_code_page(name, encoding):
    assert decode(f"name;damage\n{name};2d6".encode(encoding)) == f"name;damage\n{name};2d6"


def test_a_foreign_word_does_not_outweigh_the_rest():
    line = "Détente, broń myśliwska"
    assert decode(line.encode("cp1250")) == line


@pytest.mark.parametrize(
    "data",
    ["a\nŻółć\n".encode() + b"\xb3uk", "a\nb\nc".encode("utf-16")[:-1]],
    ids=["two encodings", "cut short"],
)
def test_a_damaged_file_is_refused_at_its_line(data):
    with pytest.raises(RulesError) as refusal:
        decode(data)
    assert render(refusal.value.text).startswith("Line 3 ")


def test_a_workbook_is_told_to_become_csv():
    with pytest.raises(RulesError) as refusal:
        decode(b"PK\x03\x04\x14\x00")
    assert "CSV" in render(refusal.value.text)
