"""Keeps a revision from making or destroying a gun, or the ammunition that went with it.

The rules only pass guns from hand to hand. So a gun comes back only if somebody gives it up, and
is given up only if somebody gets it. Either may have left the scene, or parted with the gun.
"""

from collections import Counter
from typing import NamedTuple

from rules.core.facts import FactKey
from rules.core.scene.snapshot import STOCK, Gun, stock_key
from rules.core.slots import Change, Changes, Slot, Slots


class Stranded(NamedTuple):
    """A gun or a stock that cannot be made as it should be."""

    token: str
    slot: Slot
    #: For a gun, the change that is not made. For a stock, what it gets and what it should get.
    change: Change


def is_same_gun(one: Gun | None, other: Gun | None) -> bool:
    """Whether two are one gun, though its name, modifiers or ammunition may have been edited."""
    return bool(one and other and (one.type, one.item) == (other.type, other.item))


def rename_stocks(table: Slots, changes: Changes) -> None:
    """Renames each stock that 0.2.0 named after its gun, once the gun names an item."""
    for slot in [slot for slot in changes if slot.name.startswith(STOCK)]:
        holding = Slot("gun", slot.owner, slot.name.removeprefix(STOCK))
        gun, handover = table.read(holding), changes.get(holding)
        if handover and not gun:  # It should come back, from whoever holds it now.
            holders = (s for s, c in changes.items() if s.kind == "gun" and c.before)
            gun = next(
                (g for g in map(table.read, holders) if is_same_gun(g, handover.after)), None
            )
        if not (gun and gun.supply) or slot.name in table.values("resource", slot.owner):
            continue
        had, should = changes.pop(slot)
        item = slot._replace(name=STOCK + gun.supply)
        first, so_far = changes.get(item, (had, had))  # Two guns may share the item.
        changes[item] = Change(first, so_far + should - had)
        if handover:
            named = (old and old.but(supply=gun.supply) for old in handover)
            changes[holding] = Change(*named)


def conserve(today: Slots, changes: Changes, missing: Counter[str]) -> list[Stranded]:
    """Edits `changes` so that nothing is made or destroyed, and lists what it had to cut.

    `missing` counts, by stock, what should have been given up but was gone already.
    """
    stranded = []
    while (unpaired := _paired(today, changes)[1]) is not None:
        stranded.append(_leave(today, changes, unpaired))
    for source, destination in _paired(today, changes)[0]:
        _send_as_it_is(today, changes, source, destination)
    for slot, (before, after) in list(changes.items()):
        token = today.holder(slot)
        if token and slot.kind == "resource" and after > before and missing[slot.name]:
            short = min(missing[slot.name], after - before)
            missing[slot.name] -= short
            changes[slot] = Change(before, after - short)
            stranded.append(Stranded(token.id, slot, Change(after - short, after)))
    return stranded


def _paired(today: Slots, changes: Changes) -> tuple[list[tuple[Slot, Slot]], Slot | None]:
    """Pairs each slot that gives up a gun with one that gets it. Also gives one left over."""
    guns = {slot: c for slot, c in changes.items() if slot.kind == "gun" and today.has(slot)}
    leaving = {slot: change.before for slot, change in guns.items() if change.before}
    arriving = {slot: change.after for slot, change in guns.items() if change.after}
    pairs = []
    for matches in (Gun.__eq__, is_same_gun):
        for destination, gun in list(arriving.items()):
            if source := next((slot for slot in leaving if matches(leaving[slot], gun)), None):
                pairs.append((source, destination))
                del leaving[source], arriving[destination]
    return pairs, next(iter(arriving | leaving), None)


def _leave(today: Slots, changes: Changes, slot: Slot) -> Stranded:
    """Drops the change of a gun, and those of its facts and its stock."""
    change, token = changes.pop(slot), today.holder(slot)
    assert token
    for gun in filter(None, change):
        changes.pop(Slot("resource", slot.owner, stock_key(slot.name, gun)), None)
    for other in list(changes):
        if other[:2] == ("fact", slot.owner) and FactKey.on_actor(other.name).name == slot.name:
            del changes[other]
    return Stranded(token.id, slot, change)


def _send_as_it_is(today: Slots, changes: Changes, source: Slot, destination: Slot) -> None:
    """Hands a gun over with the edits, the rounds and the jam that it has gained out of sight."""
    replaced, wanted = changes[destination]
    gun = changes[source].before.but(supply=wanted.supply)
    changes[destination] = Change(replaced, gun)
    if gun.item and gun.item == gun.supply:  # Grenades are their own stock, so none stays behind.
        stocks = (Slot("resource", s.owner, stock_key(s.name, gun)) for s in (source, destination))
        giver, receiver = stocks
        had, left = changes.get(giver) or (today.read(giver),) * 2
        has, gets = changes.get(receiver) or (today.read(receiver),) * 2
        changes[giver], changes[receiver] = Change(had, 0), Change(has, gets + left)
    for key, value in today.values("fact", source.owner).items():
        fact, held = FactKey.on_actor(key), Slot("fact", source.owner, key)
        if fact.name == source.name and held not in changes and changes[source].after is None:
            moved = Slot("fact", destination.owner, str(fact._replace(name=destination.name)))
            changes[held], changes[moved] = Change(value, None), Change(today.read(moved), value)
