"""Finds the entries in a TOML armory."""

from collections.abc import Iterator

from bridge.armory.cells import fold, quoted
from bridge.armory.entry import ArmoryEntry, at
from bridge.armory.schema import check_version, gear_schemas
from bridge.files.syntax import load, unpasted
from rules.core.errors import RulesError, unknown
from rules.core.text import Text, text
from rules.engine.registry import AnyRuleset


def toml_entries(source: str, ruleset: AnyRuleset) -> Iterator[ArmoryEntry]:
    schemas = gear_schemas(ruleset)
    for title, content in load(unpasted(source)).items():
        section = fold(title)
        if section == "version":
            check_version(content)
        elif section == "ruleset":
            if fold(content) != fold(ruleset.id):
                other = quoted(content)
                raise RulesError(text("armory.other_ruleset", value=other, known=ruleset.id))
        elif section not in schemas:
            raise unknown(text("core.what.key"), title, ["version", "ruleset", *schemas])
        elif not isinstance(content, dict) or not all(type(t) is dict for t in content.values()):
            raise RulesError(at(_place(title), text("armory.not_table", section=section)))
        else:
            for gear, table in content.items():
                entry = ArmoryEntry(schemas[section], _place(title, gear))
                entry.add("id", gear, entry.place)
                for key, value in table.items():
                    entry.add(fold(key), value, _place(title, gear, key))
                yield entry


def _place(*path: str) -> Text:
    return text("armory.key", key=".".join(map(quoted, path)))
