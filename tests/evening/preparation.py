"""What people prepare in the middle of an evening: typing, pasting, importing and linking.

Others act while an edit is half typed, or between an edit and its Take back.
"""

from collections import Counter

from tests.browser.harness.seat import until
from tests.browser.harness.world import dig
from tests.browser.ui_steps import PASTE, remember
from tests.evening.controls import ROSTER, SHEET, use
from tests.evening.table import CONCEALED, GUNS, HIDDEN, sheet_guns
from tests.faults.party import API, FIRE

SETTINGS, REHEARSAL = "[data-window=settings]", "[data-window=rehearsal]"
#: Those who have a row of the roster to themselves.
SINGLES = ("Vera", "Ivo", "Sneak")
SKILL = {"cyberdark": "firearms", "faralchar": "bab"}
HOMEBREW = {
    "cyberdark": "Name\tDamage\tto_10m\tto_25m\tto_50m\tover_50m\nZip gun {}\t2d6\t0\t-1\tx\tx",
    "faralchar": "Name\tDamage\tRange Increment\tMagazine\nZip gun {}\t2d6\t9\t2",
}
HOUSE_RULES = {
    "cyberdark": [("check", ["under"]), ("opposed", ["lowest"]), ("jam_on", [9, 12])],
    "faralchar": [("criticals", ["maximum"]), ("margin_cap", [0, 2]), ("misfire", [0, 4])],
}


def open_sheet(table, name):
    seat = table.luck.choice((table.gm, table.owner(name)))
    table.note(seat, f"opens the sheet of {name}")
    seat.js("evening.close(['sheet'])")
    seat.js(f"(token) => {API}.openSheet(token)", table.tokens[name])
    table.settle_one(seat)
    return seat


def open_roster(table):
    table.note(table.gm, "opens the roster")
    table.gm.js("evening.close(['roster', 'sheet'])")
    table.gm.page.locator("[data-tool=sidearm-roster]").dispatch_event("click")
    table.settle_one(table.gm)
    return table.gm


def press(table, seat, selector):
    assert use(table, seat, selector, which=0), f"There is no {selector}"
    table.settle()


def paste(table, seat, *lines):
    table.note(seat, f"pastes {lines}")
    seat.page.locator(f"{ROSTER} [name=paste]").evaluate(PASTE, "\n".join(lines))
    table.settle()


def shoot(table, by, at):
    seat = table.owner(by)
    table.note(seat, f"{by} fires at {at}")
    seat.js(FIRE, table.tokens[by].id, {"targets": [table.tokens[at].id]})
    table.settle()


def is_refused(seat, window):
    return seat.page.locator(f"{window} footer > .sa-bad[role=alert]").count() > 0


def type_hit_points(table):
    """A shot comes between two digits. Ivo is left alone, so that his cards must add up."""
    luck, name = table.luck, table.luck.choice(("Vera", "Sneak"))
    token, in_roster = table.tokens[name], luck.random() < 0.5
    seat = open_roster(table) if in_roster else open_sheet(table, name)
    box = f"{ROSTER} [data-name={name}]" if in_roster else SHEET
    seat.page.locator(f"{box} input[name=hp]").select_text()
    # dnd5e shows no more than the maximum, which only the roster moves. Other steps heal up to 14.
    most = 29 if in_roster else dig(token.actor.data["system"], table.world.bar)["max"]
    typed, keys = str(min(luck.randrange(14, 30), most)), seat.page.keyboard
    keys.type(typed[0])
    shoot(table, "Thug 1" if name == "Vera" else luck.choice(("Vera", "Ivo")), name)
    yield
    table.note(seat, f"finishes typing {typed} hit points")
    table.edits[token.id] = int(typed) - token.hp
    keys.type(typed[1])
    assert seat.page.locator(f"{box} input[name=hp]").input_value() == typed, "A digit was lost"
    keys.press(luck.choice(("Enter", "Tab")))


def paste_a_number(table, name):
    seat, key, value = open_roster(table), SKILL[table.ruleset], table.luck.randrange(6, 10)
    paste(table, seat, f"Name\t{key}", f"{name}\t{value}")
    assert table.tokens[name].actor.flags["sheet"]["values"][key] == value
    return seat, ROSTER, Counter()


def paste_a_stat_line(table, name):
    if table.ruleset != "faralchar":
        return paste_a_number(table, name)
    seat, line = open_roster(table), f"2 claws +{table.luck.randrange(9)} melee (1d4+1)"
    paste(table, seat, "Name\tWeapons", f"{name}\t{line}")
    until(lambda: table.tokens[name].actor.flags["sheet"]["values"].get("stat_line") == line)
    table.settle()
    return seat, ROSTER, Counter()


def add_a_gun(table, name):
    gun, in_roster = table.luck.choice(GUNS[table.ruleset]), table.luck.random() < 0.5
    seat, window = (open_roster(table), ROSTER) if in_roster else (open_sheet(table, name), SHEET)
    if in_roster:
        press(table, seat, f"{ROSTER} [data-name={name}] [data-do=row-details]")
    seat.page.locator(f"{window} [name=armory]").select_option(gun)
    press(table, seat, f"{window} [data-do=add-weapon]")
    return seat, window, Counter([gun])


def change_a_gun(table, name):
    """Removes a gun, links it to an item or a stack of two, or gives it bullets."""
    luck, token = table.luck, table.tokens[name]
    guns = [one for one in sheet_guns(token).items() if one[1] != "grenade"]
    if not guns:
        return add_a_gun(table, name)
    (gun, kind), seat = luck.choice(guns), open_sheet(table, name)
    row = f'{SHEET} [data-weapon="{gun}"]'
    how = luck.choice(("remove", "item", "item", *["supply"] * (table.ruleset == "faralchar")))
    if how == "supply" and kind not in GUNS[table.ruleset]:  # A blade or a power takes no bullets.
        how = "item"
    if how == "remove":
        press(table, seat, f"{row} [data-do=remove-weapon]")
        return seat, SHEET, Counter({kind: -1})
    called, quantity = ("Bullets", 12) if how == "supply" else ("Iron", luck.choice((1, 2)))
    data = {"type": "weapon", "name": called, "system": {"quantity": quantity}}
    item = table.world.create("Item", data, token.actor)
    table.note(seat, f"gets {called} ×{quantity}")
    table.made["bullets"] += quantity * (how == "supply")
    press(table, seat, f"{row} [data-do=gun-details]")
    seat.page.locator(f"{row} [name=gun-{how}]").select_option(item.id)
    press(table, seat, f"{row} [data-do=link-{how}]")
    return seat, SHEET, Counter({kind: quantity - 1} if how == "item" else {})


def edit_and_take_back(table):
    """Between an edit and its Take back, the token may fire or hand a gun over."""
    luck, name = table.luck, table.luck.choice(SINGLES)
    edit = luck.choice((paste_a_number, paste_a_stat_line, add_a_gun, change_a_gun, change_a_gun))
    seat, window, made = edit(table, name)
    assert not is_refused(seat, window), "The edit was refused"
    if (meanwhile := luck.random()) < 0.4:
        foes = [one for one in table.tokens if one not in (name, HIDDEN, CONCEALED)]
        shoot(table, name, luck.choice(foes))
    elif meanwhile < 0.7 and window == SHEET:
        if not seat.page.locator(f"{SHEET} [data-do=give]").count():
            use(table, seat, f"{SHEET} [data-do=gun-details]")
        use(table, seat, f"{SHEET} [data-do=give]", orders=True)
        table.settle()
    yield
    if luck.random() < 0.6 and use(table, seat, f"{window} [data-do=take-back]"):
        table.settle()
        made = made if is_refused(seat, window) else Counter()
    table.made.update(made)
    seat.js("evening.close(['sheet', 'roster'])")


def add_foes_and_think_again(table):
    """Pastes a new kind of foe, or more of one that is there, and takes that back."""
    seat = open_roster(table)

    def cast():
        return len(table.scene.data["tokens"]), len(table.world.all("Actor"))

    tokens, actors = cast()
    if table.luck.random() < 0.5:
        paste(table, seat, "Name\tCount\tWeapons", "Bouncer\t2\t2 pistols")
        press(table, seat, f"{ROSTER} [data-do=add-foes]")
        assert cast() == (tokens + 2, actors + 1)
    else:
        thugs = sum(name.startswith("Thug") for name in table.tokens)
        paste(table, seat, "Name\tCount", f"Thug\t{thugs + 2}")
        assert cast() == (tokens + 2, actors)
    yield
    press(table, seat, f"{ROSTER} [data-do=take-back]")
    assert cast() == (tokens, actors)
    seat.js("evening.close(['roster'])")


def tune_and_think_again(table):
    """Rehearses the fight, places any foes that tuning advises, and takes that back."""
    gm, tokens = table.gm, len(table.scene.data["tokens"])
    remember(gm, fights=20, tactics="stand", rounds=4)
    press(table, open_roster(table), f"{ROSTER} [data-do=rehearsal]")
    for control in ("without-them", "choose-what_if"):
        use(table, gm, f"{REHEARSAL} [data-do={control}]")
    if use(table, gm, f"{REHEARSAL} [name=band]"):
        use(table, gm, f"{REHEARSAL} [data-do=tune]")
        table.settle()
    placed = use(table, gm, f"{REHEARSAL} [data-do=place-copies]")
    table.settle()
    assert (len(table.scene.data["tokens"]) > tokens) == placed
    yield
    if placed:
        press(table, gm, f"{REHEARSAL} [data-do=take-back]")
    assert len(table.scene.data["tokens"]) == tokens
    gm.js("evening.close(['rehearsal', 'roster'])")


def import_a_weapon(table):
    gm = table.gm

    def homebrew():
        armory = table.world.setting("sidearm.world")["settings"].get("armory") or {}
        return len(armory.get("weapons") or {})

    before = homebrew()
    press(table, gm, ".sa-status [data-do=status]")
    press(table, gm, f"{SETTINGS} [data-do=choose-armory]")
    cells = HOMEBREW[table.ruleset].format(len(table.story))
    gm.page.locator(f"{SETTINGS} [name=armory-cells]").fill(cells)
    press(table, gm, f"{SETTINGS} [data-do=read-cells]")
    yield
    press(table, gm, f"{SETTINGS} [data-do=import-armory]")
    assert homebrew() == before + 1
    if table.luck.random() < 0.5:
        press(table, gm, f"{SETTINGS} [data-do=take-back]")
        assert homebrew() == before
    gm.js("evening.close(['settings'])")


def change_a_house_rule(table):
    gm, (key, values) = table.gm, table.luck.choice(HOUSE_RULES[table.ruleset])
    press(table, gm, ".sa-status [data-do=status]")
    press(table, gm, f"{SETTINGS} [data-do=choose-rules]")
    box, value = gm.page.locator(f"{SETTINGS} [name={key}]"), table.luck.choice(values)
    table.note(gm, f"sets {key} to {value}")
    yield
    if isinstance(value, str):
        box.select_option(value)
    else:
        box.fill(str(value))
        box.press("Enter")
    gm.js("evening.close(['settings'])")


def add_a_modifier(table):
    seat = open_sheet(table, table.luck.choice([*table.tokens]))
    form = f"{SHEET} form:has([data-do=add-standing])"
    seat.page.locator(f"{form} [name=value]").fill("1d4" if table.ruleset == "faralchar" else "1")
    seat.page.locator(f"{form} [name=within]").fill("9")
    yield
    press(table, seat, f"{form} [data-do=add-standing]")
    assert seat.page.locator(f"{SHEET} [data-modifier]").count()
    seat.js("evening.close(['sheet'])")


WEIGHTS = {
    change_a_house_rule: 2,
    add_a_modifier: 1,
    type_hit_points: 5,
    edit_and_take_back: 10,
    add_foes_and_think_again: 2,
    tune_and_think_again: 1,
    import_a_weapon: 1,
}
