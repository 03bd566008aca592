"""Sidearm's exceptions are one family, and each error reads as a sentence."""

import pickle
import re
import subprocess
import sys
from pathlib import Path

from bridge.errors import ArmoryError, failure
from bridge.queries.catalog import common_words
from rules.core import errors
from rules.core.text import text

ROOT = Path(__file__).parents[2]


def test_the_hierarchy_is_shown_whole():
    def family(parent):
        return {parent.__name__}.union(*map(family, parent.__subclasses__()))

    assert set(re.findall(r"(?m)^ *([A-Z]\w+)(?:$|  )", errors.__doc__)) == family(
        errors.SidearmError
    )
    strays = [
        file.name
        for package in ("bridge", "rules")
        for file in (ROOT / package).rglob("*.py")
        if re.search(r"class \w+\((Exception|ValueError)\)", file.read_text(encoding="utf-8"))
    ]
    assert strays == ["errors.py"]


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
