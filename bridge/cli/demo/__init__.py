"""`sidearm demo`: a short gunfight against a real bridge, with this process as the table."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bridge.actions.dice_source import DiceSource
from bridge.cli.output.cards import WIDTH, draw_card
from bridge.cli.output.scene import draw_scene
from bridge.cli.output.screen import open_console, say
from bridge.config import Config
from bridge.errors import BridgeError
from bridge.protocol.replies import Delivery, Prompt
from bridge.scenarios import Scenario, read_scenario
from bridge.scenarios.steps import ParsedStep
from bridge.server.app import running
from bridge.tools.client import Client
from rules import Action, Rulings, Settings, Snapshot, apply
from rules.core.text import text

GUNFIGHT = Path(__file__).with_name("gunfight.toml")


class ScenarioDiceSource(DiceSource):
    """Gives each step its seed from the scenario, so that the story is always the same."""

    def __init__(self, scenario: Scenario) -> None:
        self._seeds = {
            parsed.action.id: scenario.dice(parsed.number).seed for parsed in scenario.steps
        }

    def seed(self, action: Action) -> bytes:
        return self._seeds[action.id]


def demo() -> None:
    scenario = read_scenario(GUNFIGHT)
    with TemporaryDirectory(prefix="sidearm-demo-") as folder:
        scene = asyncio.run(_fight(scenario, Path(folder)))
    open_console().print(draw_scene(scene, scenario.settings.ruleset))
    say(text("demo.closing"), width=WIDTH)


async def _fight(scenario: Scenario, folder: Path) -> Snapshot:
    """Does what the Foundry module does: sends the scene, applies the outcome, acknowledges it."""
    # Built without reading SIDEARM_* variables, which are for the user's own bridge.
    config, scene = Config.model_construct(port=0, data_dir=folder), scenario.snapshot
    async with (
        running(config, ScenarioDiceSource(scenario)) as bridge,
        await Client.connect(bridge.url, code=bridge.code, world="demo") as client,
    ):
        say(text("demo.opening", url=bridge.url), width=WIDTH)
        for parsed in scenario.steps:
            print()
            say(text(f"demo.step.{parsed.number}"), "bold", WIDTH)
            outcome = await _resolve(client, parsed, scene, scenario.settings)
            scene = apply(scene, outcome.effects)
            await client.ask("acknowledge", outcome=outcome.outcome)
    return scene


async def _resolve(
    client: Client, parsed: ParsedStep, scene: Snapshot, settings: Settings
) -> Delivery:
    """Asks for a step's outcome, makes the GM's rulings on it, and prints its cards."""
    action, calls = parsed.action, parsed.step.calls
    table = {"snapshot": scene, "policy": {"review": "always" if calls else "never"}}
    reply = await client.ask("act", action=action, settings=settings, **table)
    if isinstance(reply, Prompt):
        open_console().print(draw_card(reply.gm_card))
        say(text("demo.ruling"), "bold", WIDTH)
        await client.ask("proceed", action=action.id, rulings=Rulings(calls=calls), **table)
        reply = await client.ask("proceed", action=action.id, accept=True, **table)
    if not isinstance(reply, Delivery) or reply.gm_card is None:
        raise BridgeError(text("demo.unexpected", reply=reply.type), "internal")
    open_console().print(draw_card(reply.gm_card))
    return reply
