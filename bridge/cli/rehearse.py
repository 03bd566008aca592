"""`sidearm rehearse`: fights a scenario's opening scene many times. Its steps are not played."""

import asyncio
from contextlib import nullcontext
from pathlib import Path

from bridge.cli.new_file import new_file
from bridge.cli.options import argument, flag, option
from bridge.cli.output.rehearsal import print_figures, progress_bar
from bridge.queries.rehearsals.run import Run
from bridge.queries.rehearsals.saving import as_scenario
from bridge.scenarios import read_scenario, to_toml
from rules.core.errors import RulesError, validated
from rules.core.text import text
from rules.engine.rehearsal import Figures, Rehearsal, Setup, Tactics


def rehearse(
    file: Path = argument("rehearsal.help.file", readable=False),
    fights: int = option("rehearsal.help.fights", default=500, min=1, max=1_000_000),
    seed: str | None = option("rehearsal.help.seed"),
    tactics: Tactics = option("rehearsal.help.plays", default="careful"),
    rounds: int = option("rehearsal.help.rounds", default=20, min=1, max=100),
    cores: int | None = option("rehearsal.help.cores", min=1, max=256),
    save: Path | None = option("rehearsal.help.save"),
    as_json: bool = flag("rehearsal.help.json", "--json"),
) -> None:
    scenario = read_scenario(file)
    scene = scenario.snapshot
    if not scenario.has_tracker:  # Only a file with a `clock` table keeps its turn order.
        scene = scene.model_copy(update={"clock": None})
    chosen = {"seed": scenario.seed if seed is None else seed, "tactics": tactics, "rounds": rounds}
    setup = validated(Setup, {"snapshot": scene, "settings": scenario.settings, **chosen})
    with new_file(save) if save else nullcontext() as saved:
        figures = asyncio.run(rehearsed(setup, fights, cores))
        if saved:
            saved.write(to_toml(as_scenario(Rehearsal(setup).fight(0), setup.settings)))
    if as_json:
        print(figures.model_dump_json())
    else:
        print_figures(figures, rounds)


async def rehearsed(setup: Setup, fights: int, cores: int | None) -> Figures:
    with progress_bar(fights) as show:
        run: Run = Run(setup, fights, lambda: show(run.fought()))
        await run.prepare(())
        await run.fight(cores=cores)
    if run.missing:
        raise RulesError(text("core.literal", words=[question.text for question in run.missing]))
    return run.columns()[0].figures
