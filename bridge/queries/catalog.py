"""Replies that describe rulesets and armories. They depend on no table's state."""

import asyncio
from functools import cache

from bridge import limits
from bridge.armory import Reading, read_file, read_form
from bridge.errors import BridgeError, WorkerDied
from bridge.i18n.locale import LANGUAGES
from bridge.i18n.render import templates
from bridge.protocol.replies import ArmoryReply, CatalogReply, RulesetEntry, StatLineReply
from bridge.protocol.requests import GetArmory, GetCatalog, GetStatLine, ReadArmory
from bridge.queries import workers
from rules import Grid, Settings, Snapshot
from rules.core.text import Text, text
from rules.engine.catalog import describe, gear_entries
from rules.engine.looking import look_at
from rules.engine.registry import AnyRuleset, find_ruleset, rulesets

#: How the key of every error that a client may be sent begins.
_ERROR_WORDS = ("bridge.", "armory.", "scenario.", "core.", "cli.file.", "rehearsal.error.")


def ruleset_entries() -> tuple[RulesetEntry, ...]:
    return tuple(
        RulesetEntry(id=name, label=text(f"{name}.name"), about=text(f"{name}.about"))
        for name in rulesets()
    )


@cache
def common_words() -> dict[str, dict[str, str]]:
    """Lists the words that a client needs before it has a catalog: errors and rulesets' names."""
    names = {f"{name}.{part}" for name in rulesets() for part in ("name", "about")}
    return {
        language: {
            key: line
            for key, line in templates(language).items()
            if key in names or key.startswith(_ERROR_WORDS)
        }
        for language in LANGUAGES
    }


def words_for(message: Text) -> dict[str, dict[str, str]]:
    """Lists just the words that one message needs, in every language."""
    keys = [message.key, *(v.key for v in message.values.values() if isinstance(v, Text))]
    return {lang: {key: templates(lang).get(key, key) for key in keys} for lang in LANGUAGES}


def catalog(request: GetCatalog) -> CatalogReply:
    return CatalogReply(catalog=describe(find_ruleset(request.ruleset), request.armory))


def typed_armory(request: GetArmory) -> ArmoryReply:
    ruleset = find_ruleset(request.ruleset)
    return _reply(ruleset, read_form(ruleset, request.section, request.figures, request.statuses))


def stat_line(request: GetStatLine) -> StatLineReply:
    ruleset, token = find_ruleset(request.ruleset), request.token
    alone = Snapshot(grid=Grid(distance=ruleset.square, unit="m"), tokens=(token,))
    who = look_at(alone, Settings(ruleset=ruleset.id)).fighters[token.id]
    return StatLineReply(line=ruleset.stat_line(who))


async def armory(request: ReadArmory) -> ArmoryReply:
    """Reads an armory file in a worker: a small workbook may need more memory than there is."""
    try:
        async with asyncio.timeout(limits.FILE_SECONDS):
            return await workers.run(_read_armory, request)
    except (TimeoutError, WorkerDied):
        raise BridgeError(text("armory.too_heavy"), "limit") from None


def _read_armory(request: ReadArmory) -> ArmoryReply:
    ruleset = find_ruleset(request.ruleset)
    file = (request.content, request.name, request.languages)
    return _reply(ruleset, read_file(ruleset, *file, request.statuses))


def _reply(ruleset: AnyRuleset, reading: Reading) -> ArmoryReply:
    weapons, ammo = (gear_entries(index) for index in ruleset.gear(reading.armory))
    return ArmoryReply(
        armory=reading.armory,
        weapons=tuple(entry for entry in weapons if entry.id in reading.armory.weapons),
        ammo=tuple(entry for entry in ammo if entry.id in reading.armory.ammo),
        notes=tuple(reading.notes),
    )
