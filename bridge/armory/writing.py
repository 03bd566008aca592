"""Writes an armory as a file that reads back the same."""

import csv
import io
import re
from collections.abc import Mapping
from typing import Any

import tomli_w

from bridge.armory.schema import VERSION
from bridge.files.csv_escape import guard
from bridge.i18n.render import render
from rules.core.armory import Armory, GearIndex
from rules.engine.registry import AnyRuleset

Sections = dict[str, dict[str, dict[str, Any]]]


def spelled_out(ruleset: AnyRuleset, homebrew: Armory | None, language: str) -> Sections:
    """Lists the entries of `homebrew`, or else the shipped ones, with names and every key."""
    weapons, ammo = ruleset.gear(homebrew or Armory())
    listed = homebrew or ruleset.armory

    def entries(index: GearIndex[Any], ids: Mapping[str, object]) -> dict[str, dict[str, Any]]:
        return {
            gear: index[gear].model_dump(mode="json")
            | {"name": render(index[gear].label, language)}
            for gear in ids
        }

    return {"weapons": entries(weapons, listed.weapons), "ammo": entries(ammo, listed.ammo)}


def as_toml(ruleset: AnyRuleset, sections: Sections) -> bytes:
    tables = {
        section: {
            gear: {key: value for key, value in entry.items() if value is not None}
            for gear, entry in entries.items()
        }
        for section, entries in sections.items()
        if entries
    }
    return tomli_w.dumps({"version": VERSION, "ruleset": ruleset.id, **tables}).encode()


def as_csv(sections: Sections, language: str) -> bytes:
    """Writes for a spreadsheet in `language`. Excel knows UTF-8 only by its byte order mark."""
    separator, decimal = (",", ".") if language == "en" else (";", ",")
    keys = (key for entries in sections.values() for entry in entries.values() for key in entry)
    columns = dict.fromkeys(["id", "name", *keys, "section", "version"])
    out = io.StringIO()
    writer = csv.DictWriter(out, columns, delimiter=separator)
    writer.writeheader()
    for section, entries in sections.items():
        for gear, entry in entries.items():
            row = {"id": gear, **entry, "section": section, "version": VERSION}
            writer.writerow({key: _cell(value, decimal) for key, value in row.items()})
    return out.getvalue().encode("utf-8-sig")


def _cell(value: object, decimal: str) -> str:
    if isinstance(value, str):
        return guard(value)
    if isinstance(value, float):
        # Three decimals would look like thousands.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{value:.12g}").replace(".", decimal)
    return "" if value is None else str(value).lower()
