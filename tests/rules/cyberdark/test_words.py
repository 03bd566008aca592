"""Every message that the ruleset can give has words."""

import re
from pathlib import Path

from rules import cyberdark
from rules.engine.catalog import describe
from tests.rules.cyberdark.cast import game
from tests.rules.playing import step


def test_every_key_in_the_source_the_catalog_and_the_menus_has_words():
    files = Path(cyberdark.__file__).parent.glob("*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    played = game(step("hack_jam", weapon="pistol"), top={"settings": {"shotgun_split": "ammo"}})
    menus = [played.preview(weapon=w, target="b") for w in ("smg", "shotgun", "grenade")]
    described = "".join(part.model_dump_json() for part in (describe(cyberdark.RULESET), *menus))
    used = re.findall(r'(?:text\(\s*|"key":)"(cyberdark\.[\w.]+)"', source + described)
    assert len(used) > 100
    for words in cyberdark.RULESET.words.values():
        assert set(used) - words.keys() == set()
