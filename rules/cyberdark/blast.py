"""C18 and C19: explosions, on target and off it."""

import math
from collections.abc import Callable

from rules.core.attacks import Style
from rules.core.common import smoke
from rules.core.common.shielding import report_shielded
from rules.core.geometry.shapes import Shape, Spot
from rules.core.model import Point
from rules.core.odds import Odds
from rules.core.text import text
from rules.core.verbs import Plan
from rules.cyberdark import grenade_count
from rules.cyberdark.attack import Fired, PlannedAttack
from rules.cyberdark.character import Character
from rules.cyberdark.checks import dodges
from rules.cyberdark.damage import Payload, does_damage, payload, strike, weapon_dice
from rules.cyberdark.odds import forecasting, main_first
from rules.cyberdark.settings import SQUARE, Gunfight

SIDE = 5 * SQUARE
SCATTER = 3 * SQUARE
DIRECTIONS = 8


def plan_blast(attack: PlannedAttack) -> Plan:
    fight, shooter = attack.fight, attack.shooter
    title = f"cyberdark.title.{attack.weapon.kind}"
    fight.title = text(title, who=shooter.name, weapon=attack.weapon.label)
    chosen, target = _chosen_square(attack)
    square = fight.board.locate(chosen, side=SIDE)
    band, net = attack.reach(fight.board.distance(shooter, square))  # C6 does not apply.
    net += attack.smoke_dice(square) + attack.shooters_dice()
    area = fight.board.box(square, SIDE)
    shown = main_first(_caught(fight, area), target)

    def load(hit: bool) -> Payload:
        return payload(attack, weapon_dice(attack, band), hit)

    def run() -> None:
        style: Style = "throw" if attack.weapon.kind == "grenade" else "rocket"
        with attack.firing(net, "aimed" if attack.options.aim else "blast", style, square) as fired:
            if fired.hit:
                fight.result("C18", text("cyberdark.result.on_target"), "hit")
            elif fired.jammed:
                fight.result("C19", text("cyberdark.result.nothing_fired"), "miss")
                return
            grenade_count.spend_one(fight, shooter, attack.weapon)
            center = square if fired.hit else _go_wide(fight, shooter, square)
            ruled = fight.gm.point("blast", text("cyberdark.lever.blast"), center)
            _explode(attack, fired, fight.board.box(center.moved(ruled), SIDE), load)

    def odds() -> Odds:
        victim = shown[0] if shown else None
        with forecasting(attack, net, victim) as forecast:
            for check, chance in forecast.passes():
                forecast.hit(chance * forecast.undodged(check.margin), load(hit=True))
            each_way = forecast.misses() * forecast.undodged(None) / DIRECTIONS
            for face in range(1, DIRECTIONS + 1):
                wide = fight.board.box(fight.board.scatter(shooter, square, face, SCATTER), SIDE)
                if victim and fight.board.inside(wide, [victim]):
                    forecast.hit(each_way, load(hit=False))
            return forecast.odds()

    return Plan(run, odds, area, shown)


def _explode(
    attack: PlannedAttack, fired: Fired, blast: Shape, load: Callable[[bool], Payload]
) -> None:
    fight, report, ammo = attack.fight, fired.report, attack.ammo
    area = fight.memory.place_area(blast)
    report.rounds, report.area, report.landed = 1, blast, blast.origin
    if rounds := (ammo and ammo.smoke) or attack.weapon.smoke:
        smoke.lay(fight, attack.shooter, area, rounds)
        report.smoke = True
    if not (does_damage(attack) or attack.weapon.status or (ammo and ammo.status)):
        return
    victims = fight.gm.victims("victims", text("cyberdark.lever.victims"), _caught(fight, blast))
    margin = fired.margin if fired.hit else None
    strike(fight, load(fired.hit), victims, lambda victim: dodges(fight, victim, margin))
    report_shielded(fight, blast, besides=victims)


def _chosen_square(attack: PlannedAttack) -> tuple[Point, Character | None]:
    """A target stands for its square: of a big one's, the most central, then the nearest."""
    grid = attack.fight.board.grid
    if attack.options.at is not None:
        return grid.snap(attack.options.at), None
    target = attack.targets()[0]

    def remoteness(cell: Point) -> tuple[float, float]:
        return round(math.dist(cell, target.center), 6), math.dist(cell, attack.shooter.center)

    return grid.snap(min(target.cells, key=remoteness)), target


def _caught(fight: Gunfight, blast: Shape) -> list[Character]:
    """Everyone alive inside whom no wall shields, nearest the center first."""
    inside = fight.board.inside(blast, fight.fighters.values())
    return fight.board.nearest_first((who for who in inside if not who.has("dead")), blast.spot)


def _go_wide(fight: Gunfight, shooter: Character, square: Spot) -> Spot:
    """C19: it still explodes, three squares off."""
    fight.result("C19", text("cyberdark.result.wide"), "miss")
    fight.concerns.append(text("cyberdark.concern.wide"))
    direction = fight.roll("scatter", "C19", text("cyberdark.roll.scatter"), 1, DIRECTIONS)
    return fight.board.scatter(shooter, square, direction.kept, SCATTER)
