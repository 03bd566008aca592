import pytest

from bridge.files.encoding import decode
from rules import RulesError


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_reads_unicode_with_and_without_a_mark(encoding):
    assert decode("name\r\nŻółć 🎯\rnão\n".encode(encoding)) == "name\nŻółć 🎯\nnão\n"


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Strzelba myśliwska", "Ręczny granat", "Łuk"], "cp1250"),
        (["Broń krótka", "Mały pistolet", "Wąż"], "cp1250"),
        (["Těžká puška", "Samopal vzor čtyři", "Ruční granát"], "cp1250"),
        (["Canhão", "Três canos", "Lança-chamas"], "cp1252"),
        (["Revólver francês", "Potência", "Pistola nº 5"], "cp1252"),
    ],
)
def test_reads_a_windows_code_page(names, encoding):
    table = "name;damage\n" + "".join(f"{name};2d6\n" for name in names)
    assert decode(table.encode(encoding)) == table


@pytest.mark.parametrize("data", ["a\nb\nc".encode("utf-16")[:-1], bytes(range(256))], ids=len)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(RulesError, match="not a text file"):
        decode(data)
