"""C18 and C19: explosions, on target and off it."""

import math

from rules.core import Plan, Point, Shape, Spot, Style, report_shielded
from rules.core.common import smoke, vehicles
from rules.core.text import meters, text
from rules.cyberdark import grenade_count
from rules.cyberdark.attack import Fired, PlannedAttack
from rules.cyberdark.checks import dodges
from rules.cyberdark.damage import does_damage, strike, weapon_payload
from rules.cyberdark.odds import OddsCounter, main_first, odds_of
from rules.cyberdark.settings import SQUARE, Character, Gunfight

SIDE = 5 * SQUARE
SCATTER = 3 * SQUARE
DIRECTIONS = 8
#: V3: the penalty dice for each way into a sealed vehicle.
OPENINGS = {"none": 0, "hatch": -2, "visor": -3}


def plan_blast(attack: PlannedAttack) -> Plan:
    fight, shooter = attack.fight, attack.shooter
    title = f"cyberdark.title.{attack.weapon.kind}"
    fight.title = text(title, who=shooter.name, weapon=attack.weapon.label)
    chosen, target = _chosen_square(attack)
    side = attack.weapon.blast or SIDE
    square = fight.board.locate(chosen, side=side)
    band, net = attack.reach(fight.board.distance(shooter, square))  # C6 does not apply.
    _require_a_way(attack, square)
    net += attack.unseen_dice(square) + attack.shooters_dice()
    opening = attack.options.opening
    into = vehicles.behind_the_hatch(fight, square, opening)
    if opening != "none" and not into:
        fight.forbid("V3", text("cyberdark.refuse.no_hatch"))
    net += fight.modifier("V3", text(f"cyberdark.option.opening.{opening}"), OPENINGS[opening])
    area = vehicles.interior(fight, into) if into else fight.board.box(square, side)
    walls = [target] if target and target.wall and does_damage(attack) else []
    shown = main_first([*vehicles.caught_in(fight, area, into), *walls], target)

    def run() -> None:
        style: Style = "throw" if attack.weapon.kind == "grenade" else "rocket"
        with attack.firing(net, "aimed" if attack.options.aim else "blast", style, square) as fired:
            if fired.hit:
                fight.result("C18", text("cyberdark.result.on_target"), "hit")
            elif fired.jammed:
                fight.result("C19", text("cyberdark.result.nothing_fired"), "miss")
                return
            grenade_count.spend_one(fight, shooter, attack.weapon)
            if side != SIDE:
                fight.house_rule(text("cyberdark.house.blast", side=meters(side)))
            center = square if fired.hit else _go_wide(fight, shooter, square)
            ruled = fight.gm.point("blast", text("cyberdark.lever.blast"), center)
            center = center.moved(ruled)
            if into and fired.hit and vehicles.behind_the_hatch(fight, center, opening) is into:
                vehicles.tell_inside(fight, into)
                _explode(attack, fired, area, band, into)
            else:
                _explode(attack, fired, fight.board.box(center, side), band)

    def hits(counter: OddsCounter) -> None:
        for check, chance in counter.passes:
            counter.hit(chance * counter.undodged(check), weapon_payload(attack, band, hit=True))
        each_way = counter.misses * counter.undodged(None) / DIRECTIONS
        for face in range(1, DIRECTIONS + 1):
            wide = fight.board.box(fight.board.scatter(shooter, square, face, SCATTER), side)
            if shown and fight.board.catches(wide, shown[0]):
                counter.hit(each_way, weapon_payload(attack, band, hit=False))

    return Plan(run, odds_of(attack, net, shown, hits), area, shown)


def _require_a_way(attack: PlannedAttack, square: Spot) -> None:
    """W2: refuses a rocket at a square that walls hide, and a grenade at one that they seal off."""
    fight, shooter = attack.fight, attack.shooter
    if attack.weapon.rocket:
        in_line = fight.board.sight(shooter, square).blocked < 4
        fight.require(in_line, "W2", text("core.wall.refuse.hidden"))
    else:
        sealed = fight.board.sealed_off(shooter, square)
        fight.require(not sealed, "W2", text("core.wall.refuse.sealed"))


def _explode(
    attack: PlannedAttack, fired: Fired, blast: Shape, band: int, inside: Character | None = None
) -> None:
    fight, report, ammo = attack.fight, fired.report, attack.ammo
    area = fight.memory.place_area(blast)
    report.rounds, report.area, report.landed = 1, blast, blast.origin
    if rounds := (ammo and ammo.smoke) or attack.weapon.smoke:
        smoke.lay(fight, attack.shooter, area, rounds)
        report.smoke = True
    if not (does_damage(attack) or attack.weapon.status or (ammo and ammo.status)):
        return
    caught = vehicles.caught_in(fight, blast, inside)
    victims = fight.gm.victims("victims", text("cyberdark.lever.victims"), caught)
    load, check = weapon_payload(attack, band, fired.hit), fired.check if fired.hit else None
    walls = fight.walls.reached(blast) if load.hurts and not inside else []
    strike(fight, load, [*victims, *walls], lambda victim: dodges(fight, victim, check))
    if not inside:
        report_shielded(fight, blast, besides=victims)


def _chosen_square(attack: PlannedAttack) -> tuple[Point, Character | None]:
    """Gives the square aimed at, and any target. A big target's is its most central, nearest."""
    grid = attack.fight.board.grid
    if attack.options.at is not None:
        return grid.snap(attack.options.at), None
    target = attack.targets()[0]
    if target.wall:
        return target.wall.front, target

    def remoteness(cell: Point) -> tuple[float, float]:
        return round(math.dist(cell, target.center), 6), math.dist(cell, attack.shooter.center)

    return grid.snap(min(target.cells, key=remoteness)), target


def _go_wide(fight: Gunfight, shooter: Character, square: Spot) -> Spot:
    """C19: scatters a miss three squares off, where it still explodes."""
    fight.result("C19", text("cyberdark.result.wide"), "miss")
    fight.concerns.append(text("cyberdark.concern.wide"))
    direction = fight.roll("scatter", "C19", text("cyberdark.roll.scatter"), 1, DIRECTIONS)
    return fight.board.scatter(shooter, square, direction.kept, SCATTER)
