"""Works out the odds of one weapon's modes at several distances, for the range's charts."""

from collections.abc import Awaitable, Callable

from bridge.protocol.replies import ModeByRange, OddsByRange
from bridge.protocol.requests import GetOddsByRange, GetPreview
from rules import Preview
from rules.engine.preview.open_ground import shot_on_open_ground

SQUARES = (2, 5, 8, 12, 16, 20, 25, 30)


async def odds_by_range(
    request: GetOddsByRange, preview: Callable[[GetPreview], Awaitable[Preview]]
) -> OddsByRange:
    """Asks for one preview at a time, so that a fire window's own never waits behind them all."""
    previews, shot = [], (request.shooter, request.target, request.weapon)
    for squares in SQUARES:
        scene, action = shot_on_open_ground(*shot, squares, request.square)
        asked = GetPreview(
            id=request.id,
            type="get_preview",
            snapshot=scene,
            action=action,
            settings=request.settings,
        )
        previews.append(await preview(asked))
    modes = [
        ModeByRange(label=each[0].mode.label, odds=tuple(one.prospect.odds for one in each))
        for each in zip(*(found.modes for found in previews), strict=False)
    ]
    labels = (weapon.label for weapon in previews[0].weapons if weapon.id == request.weapon)
    return OddsByRange(
        label=next(labels, None),
        meters=tuple(squares * request.square for squares in SQUARES),
        modes=tuple(modes),
    )
