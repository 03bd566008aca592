"""The windows' words: none missing, none unused, and formatted as the bridge formats them."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bridge.i18n.locale import LANGUAGES
from bridge.i18n.render import render
from rules.core.text import Text
from tests.browser.harness.table import open_fire, press, window

MODULE = Path(__file__).parents[3] / "foundry-module"
SOURCE = "\n".join(file.read_text("utf-8") for file in (MODULE / "src/ui").rglob("*.ts"))


def keys(language):
    """The windows' keys, less their plural forms."""
    every = json.loads((MODULE / f"lang/module/{language}.json").read_bytes())
    plain = {key for key in every if key.rpartition(".")[0] not in every}
    return {key.removeprefix("sidearm.ui.") for key in plain if key.startswith("sidearm.ui.")}


GROUPS = "|".join({key.split(".")[0] for key in keys("en")})
QUOTED = rf'"(?:sidearm\.ui\.)?((?:{GROUPS})\.\w+)"'
NAMED = set(re.findall(QUOTED, SOURCE) + re.findall(r'\bt\("(.+?)"', SOURCE))
#: Keys such as `odds.${column}`. The compiler checks each of their values.
BUILT = [re.sub(r"\$\{.*?\}", ".+", key) for key in re.findall(r"\bt\(`(.+?)`", SOURCE)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_that_the_windows_use_has_words(language):
    assert len(NAMED) > 100
    assert NAMED - keys(language) == set()
    assert [key for key in BUILT if not any(re.fullmatch(key, k) for k in keys(language))] == []


def test_no_words_are_left_unused():
    unused = keys("en") - NAMED
    assert [key for key in unused if not any(re.fullmatch(built, key) for built in BUILT)] == []


def test_each_reader_gets_the_same_words_as_the_command_line_gives(play):
    table = play("cyberdark", reveal=True)
    readers = {
        language: table.player(language, language=language) for language in ("pl", "pt-BR")
    } | {"en": table.player("Jürgen", language="de")}
    vera = table.fighter("{target}", (1, 2), "pistol", owner=readers["pl"])
    bandit = table.fighter("Bandit", (4, 3))
    table.dice(d12=3, d6=4)

    expect(open_fire(readers["pl"], vera, bandit)).to_contain_text("4k6")
    card = table.lands(lambda: press(window(readers["pl"], "fire"), "fire"))

    stored = table.world.messages[-1]["flags"]["sidearm"]["card"]
    texts = [Text.model_validate(line["text"]) for line in stored["lines"]]
    for language, seat in readers.items():
        press(card(seat), "details")
        expect(card(seat).locator("h4")).to_contain_text("{target}")
        expect(card(seat).locator(".sa-words")).to_have_text([render(t, language) for t in texts])
