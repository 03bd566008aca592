"""`sidearm rehearse`: fights a scenario's opening scene many times. Its steps are not played."""

import asyncio
import json
import re
from contextlib import nullcontext
from pathlib import Path

from bridge.cli.new_file import new_file
from bridge.cli.options import argument, flag, option
from bridge.cli.output.rehearsal import print_idle, print_rehearsal, progress_bar
from bridge.protocol.rehearsals import MOST_WHAT_IFS
from bridge.queries.rehearsals.run import Run
from bridge.queries.rehearsals.saving import as_scenario
from bridge.scenarios import read_scenario, to_toml
from bridge.scenarios.battle_map import on_battle_map
from rules.core.errors import RulesError, errors_in, too_many, validated
from rules.core.text import text
from rules.engine.rehearsal import Difficulty, Goal, Rehearsal, Setup, Tactics, WhatIf


def rehearse(
    file: Path = argument("rehearsal.help.file", readable=False),
    fights: int = option("rehearsal.help.fights", default=500, min=1, max=1_000_000),
    seed: str | None = option("rehearsal.help.seed"),
    tactics: Tactics = option("rehearsal.help.plays", default="careful"),
    rounds: int = option("rehearsal.help.rounds", default=20, min=1, max=100),
    battle_map: Path | None = option("rehearsal.help.map", "--map", readable=False),
    what_if: list[str] | None = option("rehearsal.help.what_if", metavar="ID=N|WEAPON"),
    tune: str | None = option("rehearsal.help.tune", metavar="ID"),
    band: Difficulty | None = option("rehearsal.help.band"),
    cores: int | None = option("rehearsal.help.cores", min=1, max=256),
    save: Path | None = option("rehearsal.help.save"),
    as_json: bool = flag("rehearsal.help.json", "--json"),
) -> None:
    what_ifs = [_what_if(typed) for typed in what_if or ()]
    if len(what_ifs) > MOST_WHAT_IFS:
        raise too_many("--what-if", MOST_WHAT_IFS)
    if band and tune is None:
        raise RulesError(text("core.error.missing", name="--tune"))
    with errors_in("--tune"):
        goal = None if tune is None else validated(Goal, {"kind": tune, "band": band or "hard"})
    scenario = read_scenario(file)
    scene = on_battle_map(scenario.snapshot, battle_map) if battle_map else scenario.snapshot
    if not scenario.has_tracker:  # Only a file with a `clock` table keeps its turn order.
        scene = scene.model_copy(update={"clock": None})
    chosen = {"seed": scenario.seed if seed is None else seed, "tactics": tactics, "rounds": rounds}
    setup = validated(Setup, {"snapshot": scene, "settings": scenario.settings, **chosen})

    async def rehearsed() -> Run:
        with progress_bar() as show:
            run: Run = Run(setup, fights, lambda: show(*run.fought_and_wanted()))
            await run.prepare(what_ifs, goal)
            if not as_json:
                print_idle(run)
            await run.fight(cores)
        if run.missing:
            raise RulesError(text("core.literal", words=[asked.text for asked in run.missing]))
        return run

    with new_file(save) if save else nullcontext() as saved:
        run = asyncio.run(rehearsed())
        if saved:
            saved.write(to_toml(as_scenario(Rehearsal(setup).fight(0), setup.settings)))
    if as_json:
        print(json.dumps(_as_json(run), ensure_ascii=False))
    else:
        print_rehearsal(run, goal, rounds)


def _what_if(typed: str) -> WhatIf:
    """Reads changes such as `thug=6,boss=shotgun`: a token's id, and its kind's count or weapon."""
    changes: dict[str, dict[str, str]] = {"counts": {}, "weapons": {}}
    with errors_in(f"--what-if {typed[:80]}"):
        for change in typed.split(","):
            token, _, value = map(str.strip, change.rpartition("="))
            changed = changes["counts" if re.fullmatch(r"[-+]?[\d.]+", value) else "weapons"]
            if not (token and value) or token in changed:
                raise RulesError(text("rehearsal.error.what_if"))
            changed[token] = value
        return validated(WhatIf, changes)


def _as_json(run: Run) -> dict[str, object]:
    scene, *what_ifs = (column.model_dump(mode="json") for column in run.columns())
    beside = {"careless": run.careless(), "tuning": run.tuning()}
    written = {key: part and part.model_dump(mode="json") for key, part in beside.items()}
    return {**scene["figures"], "what_ifs": what_ifs, **written}
