"""Reads an armory whole: every entry is good, or none is taken."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from bridge.armory.cells import MAX_ID, fold
from bridge.armory.entry import ArmoryEntry, at
from bridge.armory.grids import text_grid
from bridge.armory.headings import headings_of
from bridge.armory.schema import gear_schemas
from bridge.armory.table_file import table_entries
from bridge.armory.toml_file import toml_entries
from bridge.armory.workbooks import is_workbook, workbook_grids
from bridge.errors import ArmoryError
from bridge.files.encoding import decode
from rules.core import conditions
from rules.core.armory import Armory
from rules.core.errors import RulesError, unknown
from rules.core.text import Text, literal, text
from rules.engine.registry import AnyRuleset

MAX_BYTES = 1_000_000
MAX_LINES = 50_000
MAX_ENTRIES = 2000
MAX_PROBLEMS = 20
MAX_NOTES = 100

#: The ids of the game system's statuses, or None where there is no game system to ask.
Statuses = Collection[str] | None


@dataclass(frozen=True)
class Reading:
    armory: Armory
    #: What the reader guessed or passed over, for the GM to see beside the preview.
    notes: list[Text]


def read_file(
    ruleset: AnyRuleset,
    data: bytes,
    name: str,
    languages: Sequence[str] = (),
    statuses: Statuses = None,
) -> Reading:
    """Reads a file, whose `name` may tell TOML from a table. `languages` are the user's."""
    if len(data) > MAX_BYTES:
        raise RulesError(text("armory.too_large", limit=MAX_BYTES // 1_000_000))
    headings, notes = headings_of(ruleset), list[Text]()
    if is_workbook(data):
        return _read(table_entries(workbook_grids(data), headings, notes), notes, statuses)
    # Text pasted from a chat keeps its code fence.
    source = re.sub(r"(?m)^```\w* *$", "", decode(data, languages))
    if source.count("\n") > MAX_LINES:
        raise RulesError(text("armory.too_long", limit=MAX_LINES))
    looks_toml = re.search(r"(?mi)^ {0,20}(\[(weapons|ammo)\b|version *=)", source)
    if name.lower().endswith(".toml") or (looks_toml and not name.lower().endswith(".csv")):
        return _read(toml_entries(source, ruleset), notes, statuses)
    grids = [text_grid(source, headings.header_size)]
    return _read(table_entries(grids, headings, notes) if source.strip() else [], notes, statuses)


def read_form(
    ruleset: AnyRuleset, section: str, figures: Mapping[str, object], statuses: Statuses
) -> Reading:
    """Reads one entry from the module's form. Problems name the fields by their labels."""
    entry = ArmoryEntry(gear_schemas(ruleset)[section], literal(str(figures.get("name"))))
    keys = {key: f"{ruleset.id}.gear.{key}" for key in entry.schema.keys}
    labels = {key: text(word) for key, word in keys.items() if word in ruleset.words["en"]}
    for key, value in figures.items():
        entry.add(key, value, labels.get(key) or literal(key))

    def labelled(words: Text) -> Text:
        values = {key: labelled(v) if isinstance(v, Text) else v for key, v in words.values.items()}
        if label := labels.get(str(values.get("name"))):
            values["name"] = label
        return Text(key=words.key, values=values)

    try:
        return _read([entry], [], statuses)
    except RulesError as error:
        raise RulesError(labelled(error.text)) from None


def _read(entries: Iterable[ArmoryEntry], notes: list[Text], statuses: Statuses) -> Reading:
    sections: dict[str, dict[str, object]] = {"weapons": {}, "ammo": {}}
    places: dict[tuple[str, str], Text] = {}
    problems: list[Text] = []
    for count, entry in enumerate(entries, 1):
        if count > MAX_ENTRIES:
            raise RulesError(text("armory.too_many", limit=MAX_ENTRIES))
        if not entry.problems:
            with entry.checking(entry.place):
                section, gear = entry.schema.section, _take_id(entry, notes)
                if first := places.get((section, gear)):
                    raise RulesError(text("armory.id_twice", id=gear, first=first))
                entry.validate()
                _check_status(entry, statuses, notes)
                places[section, gear], sections[section][gear] = entry.place, entry.figures
        problems += (problem for problem in entry.problems[:100] if problem not in problems)
        if len(problems) > MAX_PROBLEMS:
            problems[MAX_PROBLEMS:] = [text("armory.more_problems")]
            break
    if problems or not places:
        # A column that was passed over is often why a value is missing.
        unread = [note for note in notes if note.key.endswith("_ignored")]
        raise ArmoryError(unread[:5] + (problems or [text("armory.empty")]))
    return Reading(Armory.model_validate(sections), notes[:MAX_NOTES])


def _take_id(entry: ArmoryEntry, notes: list[Text]) -> str:
    """Gives the entry's own id, or that of the shipped entry with its name, or else makes one."""
    if "id" in entry.figures:
        return str(entry.figures.pop("id"))
    if not (name := entry.figures.get("name")):
        raise RulesError(text("armory.no_id"))
    if shipped := entry.schema.shipped.get(fold(name)):
        notes.append(text("armory.replaces", name=name, shipped=shipped))
    gear = shipped or fold(name)[:MAX_ID]
    return gear if gear[:1].isalnum() else hashlib.sha256(name.encode()).hexdigest()[:8]


def _check_status(entry: ArmoryEntry, statuses: Statuses, notes: list[Text]) -> None:
    try:
        if note := check_status(entry.schema.ruleset, entry.figures.get("status"), statuses):
            notes.append(at(entry.place, note))
    except RulesError as error:
        entry.problems.append(at(entry.places.get("status", entry.place), error.text))


def check_status(ruleset: AnyRuleset, status: object, statuses: Statuses = None) -> Text | None:
    """Refuses a status that would do nothing, or gives a note if a game system might have it."""
    known = [*conditions.KNOWN, *(one.id for one in ruleset.statuses), *(statuses or ())]
    if not isinstance(status, str) or conditions.SPELLINGS.get(status.lower(), status) in known:
        return None
    if statuses is None and not get_close_matches(status.lower(), known, cutoff=0.85):
        return text("armory.foreign_status", value=status)
    raise unknown(text("armory.what.status"), status, known)
