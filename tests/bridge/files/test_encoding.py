import pytest

from bridge.files.encoding import decode
from rules import RulesError

LANGUAGE = {"cp1250": "pl", "cp1252": "pt-BR"}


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
        (["Żmija"], "cp1250"),
        (["Trovão"], "cp1252"),
        (["Canhão", "Três canos", "Lança-chamas"], "cp1252"),
        (["Revólver francês", "Potência", "Pistola nº 5"], "cp1252"),
    ],
)
def test_reads_a_windows_code_page(names, encoding):
    table = "name;damage\n" + "".join(f"{name};2d6\n" for name in names)
    assert decode(table.encode(encoding), ["en", LANGUAGE[encoding]]) == table


def test_the_systems_language_counts_where_sidearms_is_english(monkeypatch):
    monkeypatch.setenv("SIDEARM_LANG", "en")
    monkeypatch.setenv("LC_ALL", "pl_PL.UTF-8")
    assert decode("name\nWąż".encode("cp1250")) == "name\nWąż"


def test_in_english_only_what_both_code_pages_agree_on_is_read():
    table = "name,critical\nCafé “Colt”,19–20/×3\n"
    assert decode(table.encode("cp1252"), ["en-US"]) == table
    with pytest.raises(RulesError, match=r"“Canhăo” if it is Polish.*“Canhão” if it is Port"):
        decode("name,damage\nCanhão,2d6".encode("cp1252"), ["en-US"])


@pytest.mark.parametrize("data", ["a\nb\nc".encode("utf-16")[:-1], bytes(range(256))], ids=len)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(RulesError, match="not a text file"):
        decode(data)
