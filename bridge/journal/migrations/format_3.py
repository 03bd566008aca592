"""What format 3 changes in the entries of formats 1 and 2.

To remove, rename or reshape a stored field, add a step at the end. A step changes one part of
an entry in place; `steps.Part` lists the parts. A new field with a default needs no step.

Any key may be missing: format 1 had fewer fields, and snapshots leave out what a client did not
send. A step that raises leaves its entry damaged, so use `get` and `pop(key, None)`.
"""

from bridge.journal.migrations.steps import Data, Steps

step = Steps()


@step("inputs")
def name_undone_outcomes_by_id(inputs: Data) -> None:
    inputs["undoes"] = [outcome["id"] for outcome in inputs.pop("reverses", ())]


@step("inputs")
def drop_unattended(inputs: Data) -> None:
    inputs.pop("unattended", None)


@step("result")
def list_used_actors_once(result: Data) -> None:
    """Merges the tokens that format 2 listed for each kind of effect."""
    if consulted := result.pop("consulted", None):
        result["used"] = sorted({token for tokens in consulted.values() for token in tokens})


@step("result")
def complete_attacks(result: Data) -> None:
    """Marks follow-ups, and gives a victim the damage that the GM typed, which was stored as 0."""
    for attack in result.get("attacks", ()):
        attack["follow_up"] = attack.get("mode") in ("entered_area", "throw_back")
        for victim in attack.get("victims", ()):
            lost = victim.get("lost", {})
            victim["damage"] = victim.get("damage") or lost.get("hp", 0) + lost.get("temp_hp", 0)


@step("inputs")
def name_walls_by_their_hash(inputs: Data) -> None:
    hashed = inputs.pop("then_walls", None)
    if inputs.get("then"):
        inputs["then"]["walls"] = {"digest": hashed or ""}
