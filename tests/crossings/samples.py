"""A sample of each verb, fire mode, timed fact and question. Every crossing runs over all of them.

A sample is a few steps, and its last step is the one under test. The turn passes by itself to
whoever acts next. Everyone carries a pistol, and the weapons that the sample's steps name. Keywords
change a token (`victim={"hp": 1}`) or a scenario file's top level (`settings`, `walls`).
"""

import pytest

from tests.crossings.steps import Sample, by_hand, do, next_turn_of, walk

#: The squares where the victim starts, and where the doer's own grenade catches the doer.
VICTIM, UNDERFOOT = (6.5, 0.5), (1.5, 0.5)
ADJACENT, WEAK = {"at": [1, 0]}, {"hp": 1}
BOTH = ["victim", "bystander"]

SHOT = {"weapon": "pistol", "target": "victim"}
SHOOT, THROW = do("shoot", **SHOT), do("shoot", weapon="grenade", at=VICTIM)
SMOKE, FLASH = (do("shoot", weapon=weapon, at=VICTIM) for weapon in ("smoke", "flashbang"))
WATCH, WATCH_AREA = do("overwatch", **SHOT), do("overwatch", weapon="pistol", at=(4.5, 2.5))
WALK = walk("victim", (4, 2))
PLANNED = do("walk", by="victim", path=[[6, 0], [6, 2], [4, 2]])
#: Flimsy doors: beside the doer, in front of the victim, and behind the bystander.
_DOOR = {"id": "door", "door": "closed", "material": "wood", "hardness": 0, "hp": 1}
NEAR_DOOR, FAR_DOOR, BACK_DOOR = ([_DOOR | {"line": [x, -1, x, 2]}] for x in (1, 6, 9))
SANDBAGS = [{"line": [6, -1, 6, 2], "kind": "window", "name": "sandbags"}]
BREACH = do("shoot", weapon="pistol", wall="door")

VAN, TANK = ({"at": [6, 0], "shelter": shelter} for shelter in ("cover", "sealed"))
RIDER, DRIVING = {"inside": "bystander"}, VAN | {"at": [0, 0]}
CREW = {"inside": "victim", "at": [6, 0], "player": True}

#: These are played in every ruleset, and must come out alike.
SHARED = {
    "shot": Sample(SHOOT),
    "shot-drops": Sample(SHOOT, victim=WEAK),
    "grenade": Sample(THROW),
    "grenade-underfoot": Sample(do("shoot", weapon="grenade", at=UNDERFOOT), victim=ADJACENT),
    "smoke": Sample(SMOKE),
    "flashbang": Sample(FLASH),
    "next-turn": Sample(SMOKE, next_turn_of("doer")),
    "overwatch": Sample(WATCH),
    "overwatch-fires": Sample(WATCH, do("shoot", by="victim", weapon="pistol", target="doer")),
    "overwatch-area": Sample(WATCH_AREA),
    "overwatch-entered": Sample(WATCH_AREA, WALK),
    "full-attack": Sample(do("full_attack", shots=[SHOT])),
    "volley": Sample(do("volley", by=None, shots=[{"by": "doer", "options": SHOT}])),
    "give": Sample(do("give", weapon="heirloom", to="victim"), victim=ADJACENT),
    "loot": Sample(
        by_hand("victim", hp=-20),
        do("take", weapon="pistol", holder="victim", from_player=True),
        victim=ADJACENT,
    ),
    "behind-sandbags": Sample(SHOOT, walls=SANDBAGS),
    "door": Sample(do("door", wall="door"), walls=NEAR_DOOR),
    "breach": Sample(BREACH, walls=FAR_DOOR),
    "breach-blast": Sample(do("shoot", weapon="grenade", wall="door"), walls=BACK_DOOR),
    "breach-then-shot": Sample(BREACH, next_turn_of("doer"), SHOOT, walls=FAR_DOOR),
    "mend": Sample(BREACH, do("mend", by=None), walls=FAR_DOOR),
    "walk": Sample(WALK),
    "planned-walk": Sample(PLANNED),
    "planned-walk-watched": Sample(WATCH_AREA, PLANNED),
    "planned-drive": Sample(
        do("walk", by="bystander", path=[[6, 0], [6, 3], [4, 3]]), victim=RIDER, bystander=VAN
    ),
    "flee": Sample(do("flee")),
    "get-in": Sample(do("enter", vehicle="bystander"), bystander=VAN | ADJACENT),
    "get-out": Sample(do("leave"), doer=RIDER, bystander=DRIVING),
    "carried": Sample(walk("bystander", (4, 2)), victim=RIDER, bystander=VAN),
    "rider-shot": Sample(SHOOT, victim=RIDER, bystander=VAN),
    "hull": Sample(THROW, victim=TANK, bystander=CREW),
    "hatch": Sample(do("shoot", **THROW.options, opening="hatch"), victim=TANK, bystander=CREW),
    "typed-damage": Sample(by_hand("victim", hp=-20)),
    "attacked": Sample(do("attacked")),
    "rearmed": Sample(do("rearmed")),
    "advance": Sample(SMOKE, do("advance", by=None)),
    "pin": Sample(THROW, do("pin", by=None, area=...)),
    "resume": Sample(SMOKE, do("resume", by=None)),
    "rest": Sample(SMOKE, do("rest", by=None)),
}

SMG, HACK = {"weapon": "smg", "target": "victim"}, do("hack_jam", weapon="pistol")
STRICT = {"check": "under", "opposed": "lowest"}
CYBERDARK = {
    "aimed": Sample(do("shoot", **SHOT, aim=True), victim={"can_dodge": True}),
    "blow": Sample(do("shoot", weapon="knife", target="victim"), victim=ADJACENT),
    "autofire": Sample(do("shoot", **SMG, mode="autofire")),
    "suppress": Sample(do("shoot", weapon="smg", mode="suppress", targets=["victim", "bystander"])),
    "rocket": Sample(do("shoot", weapon="rocket_launcher", at=VICTIM, aim=True)),
    "grenade-wide": Sample(THROW, doer={"firearms": 2}),
    "grenade-dodged": Sample(do("shoot", weapon="grenade", at=UNDERFOOT), doer={"can_dodge": True}),
    "chance": Sample(SHOOT, victim=WEAK | {"chances": 1}),
    "house-rules": Sample(SHOOT, victim={"can_dodge": True}, settings=STRICT),
    "early-jam": Sample(SHOOT, settings={"jam_on": 2}),
    "third-attack": Sample(SHOOT, SHOOT, SHOOT, doer={"extra_attacks": 1}),
    "hack-jam": Sample(HACK),
    "clear-jam": Sample(HACK, do("clear_jam", weapon="pistol")),
    "check": Sample(do("check", skill="athletics")),
    "spend": Sample(do("spend")),
    "correct": Sample(do("correct", weapon="grenade", spare=2)),
    "harm": Sample(do("harm", target="victim", pool=8)),
    "harm-several": Sample(do("harm", targets=BOTH, pool=8)),
    "heal": Sample(do("harm", targets=BOTH, heal=True, amount=3)),
}

CONE = do("shoot", weapon="assault_rifle", mode="area", at=VICTIM)
FLAME, AIM = do("shoot", weapon="flamethrower", at=VICTIM), do("aim", **SHOT)
LONG_FUSE, NIMBLE = {"fuse": "next_turn"}, {"reflex": 15}
OWN_BITE = do("shoot", weapon="own-bite", target="victim")
BITE = {"id": "b", "name": "Bite", "sort": "natural", "damage": "1d6", "damage_ability": "str"}
CLAW, CLAWED = {"weapon": "dragon_claw", "target": "victim"}, {"weapons": ["dragon_claw", "pistol"]}
MISFIRES, JAMMED = {"misfire": 19}, do("correct", weapon="pistol", jammed=True)
SNEAK = {"label": "Sneak", "dice": "2d6", "applies": "damage", "within": 9}
FARALCHAR = {
    "burst": Sample(do("shoot", weapon="assault_rifle", target="victim", mode="burst")),
    "barrels": Sample(do("shoot", weapon="double_barrel", target="victim", mode="both_barrels")),
    "cone": Sample(CONE),
    "cone-entered": Sample(CONE, walk("witness", (5, 2))),
    "flame": Sample(FLAME),
    "burning": Sample(FLAME, next_turn_of("victim")),
    "fuse": Sample(THROW, settings=LONG_FUSE),
    "fuse-ends": Sample(THROW, next_turn_of("doer"), settings=LONG_FUSE),
    "thrown-back": Sample(THROW, victim=NIMBLE),
    "rocket": Sample(do("shoot", weapon="rocket_launcher", target="victim")),
    "rocket-square": Sample(do("shoot", weapon="rocket_launcher", mode="square", at=VICTIM)),
    "launcher": Sample(do("shoot", weapon="grenade_launcher", at=VICTIM)),
    "aim": Sample(AIM),
    "aim-ready": Sample(AIM, next_turn_of("doer")),
    "aimed-shot": Sample(AIM, next_turn_of("doer"), SHOOT),
    "opportunity": Sample(WALK, victim=ADJACENT),
    "house-rules": Sample(SHOOT, settings={"margin_cap": 1, "criticals": "maximum"}),
    "sneak-attack": Sample(do("shoot", **SHOT, modifiers=[SNEAK])),
    "misfire": Sample(SHOOT, settings=MISFIRES),
    "cone-misfire": Sample(CONE, settings=MISFIRES),
    "clear-jam": Sample(JAMMED, do("clear_jam", weapon="pistol")),
    "shot-after-walk": Sample(walk("doer", (0, 3)), SHOOT),
    "extra-attack": Sample(do("full_attack", shots=[SHOT, SHOT]), doer={"extra_attacks": 1}),
    "reload": Sample(SHOOT, next_turn_of("doer"), do("reload", weapon="pistol")),
    "spend": Sample(do("spend", what="standard")),
    "correct": Sample(do("correct", weapon="pistol", rounds=3)),
    "harm": Sample(do("harm", target="victim", amount=9)),
    "harm-several": Sample(do("harm", targets=BOTH, amount="3d6", save_dc=5, fire=True)),
    "heal": Sample(do("harm", targets=BOTH, amount="1d8", heal=True)),
    "blow": Sample(do("shoot", weapon="longsword", target="victim"), victim=ADJACENT),
    "stat-line": Sample(OWN_BITE, doer={"stat_line": "Bite +17 melee (1d6+2)"}, victim=ADJACENT),
    "actors-attack": Sample(OWN_BITE, doer={"host_items": {"attacks": [BITE]}}, victim=ADJACENT),
    "claws": Sample(do("full_attack", shots=[CLAW, CLAW]), doer=CLAWED, victim=ADJACENT),
    "blow-opportunity": Sample(WALK, doer=CLAWED, victim=ADJACENT),
    "fireball": Sample(do("shoot", weapon="fireball", at=VICTIM)),
    "breath": Sample(do("shoot", weapon="fire_breath", at=VICTIM)),
    "spell": Sample(do("shoot", weapon="missile", target="victim")),
    "cure-self": Sample(do("shoot", weapon="cure", target="doer")),
    "cure": Sample(do("shoot", weapon="cure", target="victim"), victim=ADJACENT),
}

#: The timed facts that a token keeps up itself. Any other must outlast the token that began it.
KEPT_UP = {"overwatch", "cone", "aiming", "aimed"}

OWN = {"cyberdark": CYBERDARK, "faralchar": FARALCHAR}
SAMPLES = [
    sample.named(ruleset, name)
    for ruleset, own in OWN.items()
    for name, sample in (*SHARED.items(), *own.items())
]


def every(samples=SAMPLES):
    """Runs a test once for each sample."""
    return pytest.mark.parametrize("sample", samples, ids=lambda sample: sample.name)
