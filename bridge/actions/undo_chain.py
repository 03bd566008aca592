"""Finds what must be taken back together with an outcome."""

from sqlite3 import Connection

from bridge.journal import history
from bridge.journal.records import Record, Reversed
from rules import Conflict, Snapshot, undo
from rules.core.effects import StoreFact


def dependent_outcomes(
    database: Connection, target: Record, snapshot: Snapshot
) -> tuple[Reversed, ...]:
    """`target`, then the outcomes that were built on it or on one another, oldest first.

    A fact that no outcome on this scene rewrote was edited elsewhere, and is left as it is.
    """
    actors = {token.id: token.actor or token.id for token in snapshot.tokens}

    def slot(fact: StoreFact) -> tuple[str | None, str]:
        return actors.get(fact.token or "", fact.token), fact.key

    def writes(record: Record, fact: StoreFact) -> bool:
        written = (slot(e) for e in record.reversal.effects if isinstance(e, StoreFact))
        return record.inputs.kind != "undo" and slot(fact) in written

    records, chosen = {target.number: target}, {target.number: target.reversal}
    while True:
        ordered = tuple(chosen[number] for number in sorted(chosen))
        result = undo(snapshot, target.inputs.settings, [entry.outcome for entry in ordered])
        if not isinstance(result, Conflict):
            return ordered
        fact = result.facts[0]
        owner = max(number for number in chosen if fact in chosen[number].effects)
        later = history.later_writers_of(database, records[owner], fact.key)
        culprits = {r.number: r for r in later if r.number not in chosen and writes(r, fact)}
        records |= culprits
        chosen |= {number: record.reversal for number, record in culprits.items()}
        if not culprits:
            kept = tuple(effect for effect in chosen[owner].effects if effect != fact)
            chosen[owner] = chosen[owner].model_copy(update={"effects": kept})
