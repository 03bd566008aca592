"""Messages are put into words with the plural form that their count needs."""

from types import SimpleNamespace

import pytest

from rules.core.text import text
from rules.engine import render as module
from rules.engine.render import render

WORDS = {
    "en": {"x.left": "{count} bullets", "x.left.one": "one bullet"},
    "pl": {
        "x.left": "{count} naboju",
        "x.left.one": "jeden nabój",
        "x.left.few": "{count} naboje",
        "x.left.many": "{count} nabojów",
    },
    "pt-BR": {"x.left": "balas: {count}"},
}


@pytest.fixture(autouse=True)
def words(monkeypatch):
    monkeypatch.setattr(module, "rulesets", lambda: {"x": SimpleNamespace(words=WORDS)})
    module.templates.cache_clear()
    yield
    module.templates.cache_clear()


@pytest.mark.parametrize(
    ("language", "count", "expected"),
    [
        ("en", 1, "one bullet"),
        ("en", 1.0, "one bullet"),
        ("en", 0, "0 bullets"),
        ("en", "1", "1 bullets"),
        ("pl", 1, "jeden nabój"),
        ("pl", 22, "22 naboje"),
        ("pl", 12, "12 nabojów"),
        ("pl", 1.5, "1,5 naboju"),
        ("pt-BR", 1, "balas: 1"),
    ],
)
def test_the_count_chooses_the_form(language, count, expected):
    assert render(text("x.left", count=count), language) == expected
