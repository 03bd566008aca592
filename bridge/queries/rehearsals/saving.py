"""Fights one rehearsed fight again, and writes it as a scenario."""

from collections.abc import Mapping

from bridge.queries.rehearsals.batches import rehearsal_of
from bridge.scenarios.format import Table
from bridge.scenarios.recording import record_scene, tidy, to_toml
from bridge.scenarios.squares import TO_SQUARE, shift_options
from rules.core.scene.snapshot import Settings
from rules.engine.rehearsal import PlayedAction, RehearsedFight


def saved_fight(packed: bytes, number: int, names: Mapping[str, str]) -> str:
    """Writes the fight of that number. Its tokens get the numbered `names` of the figures."""
    rehearsal = rehearsal_of(packed)
    file = as_scenario(rehearsal.fight(number), rehearsal.setup.settings)
    for token, piece in file["tokens"].items():
        piece["name"] = names[token]
    return to_toml(file)


def as_scenario(rehearsed: RehearsedFight, settings: Settings) -> Table:
    scene = record_scene(rehearsed.opening, settings)
    return scene | {"seed": rehearsed.seed, "steps": [_written(step) for step in rehearsed.steps]}


def _written(step: PlayedAction) -> Table:
    action = step.action
    written: Table = {"by": action.by or step.clock.active, "do": action.do}
    if path := action.options.get("path"):
        written |= {"to": list(path[-1]), "path": [list(point) for point in path]}
    else:
        written |= tidy(shift_options(action.options, TO_SQUARE))
    return written | ({"answers": dict(step.answers)} if step.answers else {})
