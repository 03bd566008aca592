"""Every folder of language files says the same things in all three languages."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from babel import Locale

from bridge.i18n.locale import LANGUAGES

ROOT = Path(__file__).parents[3]
FOLDERS = sorted(
    {
        file.parent.relative_to(ROOT).as_posix()
        for pattern in ("rules/*/lang", "bridge/lang", "foundry-module/lang")
        for file in ROOT.glob(f"{pattern}/**/*.json")
    }
)


def pairs(folder, language):
    return json.loads((ROOT / folder / f"{language}.json").read_bytes(), object_pairs_hook=list)


def placeholders(folder, language):
    return {key: set(re.findall(r"\{[^{}]*\}", line)) for key, line in pairs(folder, language)}


def plural_forms(known):
    """The keys such as `spends.few`, each with its plain key."""
    stems = {key: re.sub(r"\.(one|few|many)$", "", key) for key in known}
    return {key: stem for key, stem in stems.items() if stem != key and stem in known}


def plain_placeholders(folder, language):
    known = placeholders(folder, language)
    forms = plural_forms(known)
    return {key: names for key, names in known.items() if key not in forms}


def test_each_part_has_one_folder_of_words():
    assert [
        "bridge/lang",
        *(f"foundry-module/lang/{part}" for part in ("module", "range", "system")),
        *(f"rules/{part}/lang" for part in ("core", "cyberdark", "faralchar")),
    ] == FOLDERS


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("folder", FOLDERS)
def test_keys_are_sorted(folder, language):
    keys = [key for key, _ in pairs(folder, language)]
    assert keys == sorted(keys)


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("folder", FOLDERS)
def test_a_translation_has_the_same_keys_and_placeholders(folder, language):
    assert plain_placeholders(folder, language) == plain_placeholders(folder, "en")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("folder", FOLDERS)
def test_a_plural_form_is_one_that_its_language_has_and_keeps_the_placeholders(folder, language):
    known = placeholders(folder, language)
    for key, plain in plural_forms(known).items():
        assert key.rpartition(".")[2] in Locale.parse(language, sep="-").plural_form.tags, key
        assert known[key] | {"{count}"} == known[plain] | {"{count}"}, key


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_given_twice_or_left_blank(language):
    every = [pair for folder in FOLDERS for pair in pairs(folder, language)]
    assert [key for key, count in Counter(key for key, _ in every).items() if count > 1] == []
    assert [key for key, line in every if not line.strip()] == []


def test_the_manifest_offers_the_same_languages():
    manifest = json.loads((ROOT / "foundry-module/module.json").read_bytes())
    assert tuple(entry["lang"] for entry in manifest["languages"]) == LANGUAGES
