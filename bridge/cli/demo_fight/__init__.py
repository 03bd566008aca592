"""`sidearm demo`: a short gunfight against a real bridge, with this process as the table."""

from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console

from bridge.actions.dice_source import DiceSource
from bridge.cli.output.cards import WIDTH, draw_card
from bridge.cli.output.scene import draw_scene
from bridge.cli.output.screen import shown
from bridge.config import Config
from bridge.errors import BridgeError
from bridge.protocol.replies import Delivery, Prompt
from bridge.scenarios import Scenario, read_scenario
from bridge.scenarios.steps import ParsedStep
from bridge.server.app import running
from bridge.tools.client import Client
from rules import Action, Rulings, Snapshot, apply
from rules.core.text import text

GUNFIGHT = Path(__file__).with_name("gunfight.toml")


class ScenarioDiceSource(DiceSource):
    """The scenario's seeds in place of the operating system's, so the story is always the same."""

    def __init__(self, scenario: Scenario) -> None:
        self._seeds = {
            parsed.action.id: scenario.dice(parsed.number).seed for parsed in scenario.steps
        }

    def seed(self, action: Action) -> bytes:
        return self._seeds[action.id]


async def run_demo(console: Console) -> None:
    scenario = read_scenario(GUNFIGHT)
    with TemporaryDirectory(prefix="sidearm-demo-") as folder:
        # Built without reading SIDEARM_* variables, which are for the user's own bridge.
        config = Config.model_construct(port=0, data_dir=Path(folder))
        async with (
            running(config, ScenarioDiceSource(scenario)) as bridge,
            await Client.connect(bridge.url, code=bridge.code, world="demo") as client,
        ):
            _tell(console, "opening", url=bridge.url)
            table = _Table(console, client, scenario)
            for parsed in scenario.steps:
                await table.play(parsed)
    console.print(draw_scene(table.snapshot, scenario.settings.ruleset))
    _tell(console, "closing")


def _tell(console: Console, key: str, style: str = "", **values: str) -> None:
    console.print(shown(text(f"demo.{key}", **values), style), width=WIDTH)


class _Table:
    """Does what the Foundry module does: sends the scene, applies the outcome, acknowledges it."""

    def __init__(self, console: Console, client: Client, scenario: Scenario) -> None:
        self._console, self._client, self._settings = console, client, scenario.settings
        self.snapshot: Snapshot = scenario.snapshot

    async def play(self, parsed: ParsedStep) -> None:
        self._console.print()
        _tell(self._console, f"step.{parsed.number}", "bold")
        scene = {
            "snapshot": self.snapshot,
            "policy": {"review": "always" if parsed.step.calls else "never"},
        }
        reply = await self._client.ask(
            "act", action=parsed.action, settings=self._settings, **scene
        )
        if isinstance(reply, Prompt):
            self._console.print(draw_card(reply.gm_card))
            _tell(self._console, "ruling", "bold")
            going_on = {"action": parsed.action.id, **scene}
            await self._client.ask("proceed", rulings=Rulings(calls=parsed.step.calls), **going_on)
            reply = await self._client.ask("proceed", accept=True, **going_on)
        if not isinstance(reply, Delivery) or reply.gm_card is None:
            raise BridgeError(text("demo.unexpected", reply=reply.type), "internal")
        self._console.print(draw_card(reply.gm_card))
        self.snapshot = apply(self.snapshot, reply.effects)
        await self._client.ask("acknowledge", outcome=reply.outcome)
