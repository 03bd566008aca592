"""What format 3 changes in the entries of formats 1 and 2.

To remove, rename or reshape a stored field, add a step at the end. A step changes one part of
an entry in place; `steps.Part` lists the parts. A new field with a default needs no step.

Any key may be missing: format 1 had fewer fields, and snapshots leave out what a client did not
send. A step that raises leaves its entry damaged, so use `get` and `pop(key, None)`.
"""

from bridge.journal.migrations.steps import Data, Steps

step = Steps()


@step("inputs")
def drop_reversed_effects(inputs: Data) -> None:
    for reversed_outcome in inputs.get("reverses", ()):
        reversed_outcome.pop("effects", None)


@step("inputs")
def drop_unattended(inputs: Data) -> None:
    inputs.pop("unattended", None)


@step("result")
def drop_consulted(result: Data) -> None:
    result.pop("consulted", None)
