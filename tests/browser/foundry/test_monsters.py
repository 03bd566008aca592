"""Monsters that come with their own attacks, stat lines, and a whole party against them."""

from playwright.sync_api import expect

from tests.browser.bare.tabletop import seen
from tests.browser.harness.monsters import D35E, PF1_SKELETON, attack, resisting
from tests.browser.harness.seat import until
from tests.browser.harness.table import close_windows, press
from tests.browser.ui.test_roster import open_roster, paste, row
from tests.browser.ui_steps import action_bar, enter, open_sheet

LINES = {
    "Ogre": "Greatclub +8 (2d8+7)",
    "Gargoyle": "2 Claw +6 (1d4+2), Bite +4 (1d6+1), Gore +4 (1d6+1)",
    "Eagle": "2 Claw +7 (1d6+4), Bite +2 (1d8+2)",
    "Skeleton": "Scimitar +1 (1d6+1/18-20) or 2 Claw +1 (1d4+1)",
}


def drop(table, name, at, figures=None, **token):
    return table.scene.token(table.world.actor(name, **figures or D35E[name]), at, **token)


def line_of(roster, name):
    return roster.locator(f'[data-line-of="{name}"]')


def test_d35e_monsters_are_ready_as_they_are_dropped_and_can_be_corrected(foundry, play):
    table = play("faralchar", world=foundry.world(system="D35E"))
    tokens = {name: drop(table, name, (x, 3)) for x, name in enumerate(LINES, 4)}
    gm = table.gm
    roster = open_roster(gm)
    for name, line in LINES.items():
        expect(line_of(roster, name).locator("input")).to_have_value(line)
    expect(roster.locator("[data-worked-out]")).to_have_count(len(LINES))
    expect(roster.locator("[data-summary]")).to_have_text("Nothing is missing.")
    roster.locator("[name=kind]").select_option("foe:hill_giant")
    press(roster, "add-tokens")
    until(lambda: table.scene.data["tokens"][-1]["width"] == 2)
    close_windows(gm)

    sheet = open_sheet(gm, tokens["Ogre"])
    box = sheet.locator("[name=stat_line]")
    enter(sheet.locator("[name=strength]"), 6)
    expect(box).to_have_value("Greatclub +9 (2d8+9)")
    enter(box, "Tree +10 melee (3d6+9)")
    expect(sheet.locator("[data-weapon]")).to_contain_text(["Tree"])
    expect(sheet.locator("[data-worked-out]")).to_have_count(0)
    press(sheet, "reset-stat-line")
    expect(box).to_have_value("Greatclub +9 (2d8+9)")


def test_d35e_gives_fire_resistance_flight_and_a_sound_fortitude(foundry, bare):
    world = bare("faralchar", system="D35E")
    scene = world.scene()
    fiery = [[resisting("cold", 20), resisting("fire", 5)], [resisting("fire", immunity=True)]]
    linked = attack("Bayonet", "1d4", share=1)
    linked["flags"] = {"sidearm": {"version": 1, "gun": {"id": "dagger", "type": "dagger"}}}
    actors = [D35E["Eagle"], D35E["Skeleton"]]
    actors += [{"system": {"combinedResistances": one}, "items": [linked]} for one in fiery]
    tokens = [scene.token(world.actor("Foe", **one), (x, 0)) for x, one in enumerate(actors)]
    gm = foundry.join(world.gm)

    eagle, skeleton, imp, dragon = (seen(gm, scene, token) for token in tokens)
    assert (eagle.sheet["speed"], eagle.sheet["long"], skeleton.sheet["fortitude"]) == (24, True, 0)
    assert [t.sheet["no_doors"] for t in (eagle, skeleton, imp)] == [True, True, False]
    fire = [(t.sheet["fire_resistance"], t.sheet["fire_immune"]) for t in (skeleton, imp, dragon)]
    assert fire == [(0, False), (5, False), (0, True)]
    assert (imp.weapons, imp.host_items) == (("dagger",), None)


def test_pf1_gives_fire_resistance_and_reach(foundry, bare):
    world = bare("faralchar", system="pf1")
    scene = world.scene()
    resists = [{"amount": 20, "types": ["cold", ""]}, {"amount": 10, "types": ["acid", "fire"]}]
    fiery = {"system": {"traits": {"eres": {"value": resists}, "di": {"value": ["acid", "fire"]}}}}
    tokens = [scene.token(world.actor("Foe", **one), (0, 0)) for one in (PF1_SKELETON, fiery)]
    gm = foundry.join(world.gm)

    sheets = [seen(gm, scene, token).sheet for token in tokens]
    assert [(one["fire_resistance"], one["fire_immune"], one.get("reach")) for one in sheets] == [
        (0, False, 1.5),
        (10, True, None),
    ]
    assert [one["no_doors"] for one in sheets] == [True, False]


def test_pf1_11_keeps_size_immunities_and_attacks_in_other_places(foundry, bare):
    world = bare("faralchar", system="pf1")
    scene = world.scene()
    flames = [{"formula": "1d6", "types": ["fire"]}]
    damage = {"parts": [{"formula": "1d4", "types": ["bludgeoning"]}], "nonCritParts": flames}
    flap = {"actionType": "mwak", "damage": damage, "naturalAttack": {"primary": False}}
    wing = {"type": "attack", "name": "Wing", "system": {"subType": "natural", "actions": [flap]}}
    traits = {"size": {"base": "lg"}, "di": ["fire"]}
    token = scene.token(world.actor("Drake", system={"traits": traits}, items=[wing]), (0, 0))
    gm = foundry.join(world.gm)

    drake = seen(gm, scene, token)
    assert (drake.sheet["size"], drake.sheet["fire_immune"]) == ("large", True)
    assert drake.host_items["attacks"][0].items() >= {("primary", False), ("extra_type", "fire")}


def test_a_pf1_monster_is_read_and_any_other_takes_a_pasted_line(foundry, play):
    table = play("faralchar", world=foundry.world(system="pf1"))
    drop(table, "Skeleton", (1, 1), PF1_SKELETON)
    giant = drop(table, "Giant", (3, 1), {"hp": 102})
    roster = open_roster(table.gm)
    bones = "Scimitar +0 (1d6) or 2 Claw +2 (1d4+2)"
    expect(line_of(roster, "Skeleton").locator("input")).to_have_value(bones)

    weapons = row(roster, "Giant").locator("[name=weapons]")
    enter(weapons, "Greatclub +16/+11 melee (2d)")
    until(lambda: "The damage in" in weapons.evaluate("box => box.validationMessage"))
    expect(weapons).to_have_value("Greatclub +16/+11 melee (2d)")
    weapons.fill("")
    paste(roster.locator("[name=paste]"), "Name\tAC\tFull attack", "Giant\t20\tClub melee (2d8)")
    expect(roster.get_by_role("alert")).to_contain_text("Giant: Stat line: The attack bonus")
    assert "values" not in giant.actor.flags.get("sheet", {})

    line = "Greatclub +16/+11 melee (2d8+10) or rock +8 ranged (2d6+7)"
    enter(weapons, line)
    expect(line_of(roster, "Giant").locator("input")).to_have_value(line)
    expect(line_of(roster, "Giant")).to_contain_text("Left for you to play: rock.")
    expect(weapons).to_have_value("")


def test_a_party_of_four_fights_an_ogre_and_a_gargoyle_for_two_rounds(foundry, play):
    table = play("faralchar", world=foundry.world(system="D35E"), review="never")
    gm, ana = table.gm, table.player()

    def hero(name, at, *weapons, **figures):
        return table.fighter(name, at, *weapons, owner=ana, hp=40, strength=3, **figures)

    gunner, wizard = hero("Gunner", (1, 5), "pistol"), hero("Wizard", (1, 1), "fireball", "dagger")
    swordsman = hero("Swordsman", (6, 2), bab=6)
    blade = attack("Longsword", "sizeRoll(1, 8, @size, @critMult)", share=1, threat="19")
    table.world.create("Item", blade, swordsman.actor)
    cleric = hero("Cleric", (5, 2), "dagger", "cure")
    ogre, gargoyle = drop(table, "Ogre", (7, 2), size=2), drop(table, "Gargoyle", (6, 1))
    table.scene.combat(wizard, gunner, swordsman, ogre, gargoyle, cleric)

    def turn(seat, token, target, button="bar-fire-single", weapon=None, **dice):
        table.dice(**dice)
        seat.select(token)
        bar = action_bar(seat)
        expect(bar.locator("[data-shooter]")).to_have_text(token.name)
        if weapon:
            press(bar, f"bar-weapon-{weapon}")
            expect(bar.locator(f"[data-do=bar-weapon-{weapon}]")).to_have_attribute(
                "aria-pressed", "true"
            )
        if isinstance(target, tuple):
            seat.target()
            press(bar, button)
            card = table.lands(lambda: seat.click(target))
        else:
            if target:
                bar.locator("[name=bar-target]").select_option(target.id)
            card = table.lands(lambda: press(bar, button))
        gm.tracker("Next turn")
        return card

    # The ogre fails its save. The gargoyle is outside the blast, as is the swordsman.
    turn(ana, wizard, (12, 3), d6=1, d20=2)
    assert (ogre.hp, gargoyle.hp) == (29 - 5, 37)
    turn(ana, gunner, ogre, d20=16, d6=1, d8=1, d4=1)
    shot = ogre.hp
    assert shot < 24
    turn(ana, swordsman, ogre, "bar-full-attack", d20=12, d8=1)
    assert ogre.hp == shot - 2 * (1 + 3)
    card = turn(gm, ogre, swordsman, d20=10, d8=2)
    assert swordsman.hp == 40 - (4 + 7)
    expect(card(ana)).to_contain_text("Greatclub")
    expect(card(ana)).not_to_contain_text("18")
    turn(gm, gargoyle, swordsman, "bar-full-attack", d20=10, d4=1, d6=1)
    assert swordsman.hp == 29 - 2 * (1 + 2) - 2 * (1 + 1)

    # The cleric still has the ogre targeted, which a cure does not take for its target.
    ana.select(cleric)
    bar = action_bar(ana)
    press(bar, "bar-weapon-cure")
    expect(bar.locator("[name=bar-target] option")).to_have_count(4)
    expect(bar.locator("[name=bar-target]")).to_have_value("")
    turn(ana, cleric, swordsman, d8=4)
    assert swordsman.hp == 19 + 5

    turn(ana, wizard, (12, 3), d6=1, d20=19)
    assert ogre.hp == shot - 8 - 5 // 2
    expect(bar.locator("[data-gun=fireball][data-unready]")).to_be_visible()
    gm.select(wizard)
    gm.target(ogre, gargoyle)
    press(action_bar(gm), "bar-more")
    harm = action_bar(gm).locator(".sa-offer", has_text="Harm or heal the targets")
    harm.locator("[name=amount]").fill("2d4")
    harm.locator("[name=save_dc]").fill("10")
    harm.locator("[name=spell]").check()
    table.dice(d4=1, d20=5)
    before = ogre.hp
    table.lands(lambda: press(harm, "bar-harm"))
    assert (ogre.hp, gargoyle.hp) == (before - 2, 37 - 1)
    press(action_bar(gm), "bar-more")

    turn(ana, gunner, ogre, d20=2)
    # The system's own button rolls the first blow. Sidearm counts it, and deals no damage for it.
    rolled = {"D35E": {"chatTemplateData": {"attacks": [{"hasAttack": True}]}}}
    speaker = {"scene": table.scene.id, "token": swordsman.id}
    ana.select(swordsman)
    expect(bar.locator("[data-do=bar-full-attack]")).to_be_visible()
    table.world.create("ChatMessage", {"speaker": speaker, "flags": rolled})
    expect(bar.locator("[data-do=bar-full-attack]")).to_have_count(0)
    turn(ana, swordsman, gargoyle, d20=15, d8=8)
    assert gargoyle.hp == 36 - (8 + 3 - 10)
    # The swordsman is in between, and covers the cleric.
    turn(gm, ogre, cleric, d20=8, d8=1)
    assert cleric.hp == 40 - (2 + 7)
    card = turn(gm, gargoyle, cleric, weapon="own-bite", d20=8, d6=3)
    assert cleric.hp == 31 - (3 + 1)
    turn(ana, cleric, None, "bar-fire-self", d8=1)
    assert cleric.hp == 27 + 2
    table.undo(card)
    assert cleric.hp == 31 + 2
    assert not any("sheet" in foe.actor.flags for foe in (ogre, gargoyle))
