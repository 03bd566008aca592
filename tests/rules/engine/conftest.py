import pytest

from rules.engine.registry import rulesets
from tests.rules.toy import TOY


@pytest.fixture(autouse=True)
def toy_ruleset(monkeypatch):
    monkeypatch.setitem(rulesets(), "toy", TOY)
