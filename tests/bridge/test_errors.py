"""Sidearm's exceptions are shown whole, and each reaches its reader as a sentence."""

import inspect
import pickle
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from unittest.mock import AsyncMock

import pytest

from bridge.errors import ArmoryError, failure
from bridge.journal.history import DamagedEntry
from bridge.queries.catalog import common_words
from bridge.server import handlers
from rules.core import errors
from rules.core.text import text
from tests.bridge.table import refused

ROOT = Path(__file__).parents[2]


def test_the_hierarchy_shows_every_exception_under_its_parent():
    modules = (
        import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
        for package in ("bridge", "rules")
        for file in (ROOT / package).rglob("[!_]*.py")
    )
    defined = {
        found.__name__: found.__base__.__name__
        for module in modules
        for _, found in inspect.getmembers(module, inspect.isclass)
        if issubclass(found, BaseException) and found.__module__ == module.__name__
    }
    shown, above = {}, {-4: "Exception"}
    for indent, name in re.findall(r"(?m)^( *)(?:sqlite3\.)?([A-Z]\w+)(?:$|  )", errors.__doc__):
        shown[name], above[len(indent)] = above[len(indent) - 4], name
    del shown["DatabaseError"]
    assert shown == defined


@pytest.mark.parametrize(
    ("error", "code", "words"),
    [
        (errors.too_many("shots", 3), "limit", "The limit is 3"),
        (ArmoryError([text("armory.empty")]), "rules", "in it."),
        (failure("no_lease", "no_lease"), "no_lease", "running this table."),
        (DamagedEntry(7), "journal", "entry 7"),
        (KeyError("a bug"), "internal", "a bug of its own"),
    ],
)
async def test_each_reaches_a_client_with_its_code(table, monkeypatch, error, code, words):
    with monkeypatch.context() as patch, refused(code, words):
        patch.setattr(handlers, "answer", AsyncMock(side_effect=error))
        await table.pending()
    assert (await table.pending()).outcomes == ()


def test_a_client_has_the_words_for_every_error_that_it_may_be_sent():
    raised = {
        key
        for part in ("actions", "files", "journal", "protocol", "server")
        for file in (ROOT / "bridge" / part).rglob("*.py")
        for key in re.findall(r'Error\(\s*text\(\s*"([\w.]+)"', file.read_text(encoding="utf-8"))
    }
    assert "rehearsal.error.gone" in raised
    assert raised - {key.removesuffix(".other") for key in common_words()["en"]} == set()


def test_a_rules_error_is_a_sentence_without_the_bridge():
    program = "from rules.engine.registry import find_ruleset; find_ruleset('cyberdrak')"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, cwd=ROOT)
    assert b"RulesError: Unknown ruleset" in done.stderr


def test_the_bridges_errors_are_sentences_and_cross_processes():
    problems = [text("armory.empty"), text("armory.no_id")]
    for error, ending in (
        (failure("no_lease", "no_lease"), "running this table."),
        (ArmoryError(problems), "in it.\nIt has neither an id nor a name."),
    ):
        copy = pickle.loads(pickle.dumps(error))
        assert str(copy).endswith(ending)
        assert vars(copy) == vars(error)
