"""Rehearses a scenario file from its opening scene. Its steps are not played."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from bridge.queries.rehearsals.run import Run
from bridge.queries.rehearsals.saving import as_scenario
from bridge.scenarios import read_scenario, to_toml
from rules.core.errors import RulesError, validated
from rules.core.text import text
from rules.engine.rehearsal import Figures, Rehearsal, Setup


def setup_of(file: Path, seed: str | None, tactics: str, rounds: int) -> Setup:
    """Reads a rehearsal from a scenario. It keeps the turn order only of a `clock` table."""
    scenario = read_scenario(file)
    scene = scenario.snapshot
    if not scenario.has_tracker:
        scene = scene.model_copy(update={"clock": None})
    chosen = {"seed": scenario.seed if seed is None else seed, "tactics": tactics, "rounds": rounds}
    return validated(Setup, {"snapshot": scene, "settings": scenario.settings, **chosen})


def rehearsed(setup: Setup, fights: int, cores: int | None, show: Callable[[int], None]) -> Figures:
    """Fights the rehearsal, and tells `show` how many fights are done as it goes."""

    async def fight() -> Run:
        run: Run = Run(setup, fights, lambda: show(run.fought()))
        await run.prepare(())
        await run.fight(cores=cores)
        return run

    run = asyncio.run(fight())
    if run.missing:
        raise RulesError(text("core.literal", words=[question.text for question in run.missing]))
    return run.columns()[0].figures


def first_fight(setup: Setup) -> str:
    """Writes the rehearsal's first fight as a scenario."""
    return to_toml(as_scenario(Rehearsal(setup).fight(0), setup.settings))
