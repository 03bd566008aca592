"""What people do in an evening.

A step is a generator. It yields once, just before its last click, so that two can be made to end
at the same moment.
"""

import math

from tests.browser.harness.world import SQUARE
from tests.evening import preparation
from tests.evening.controls import BAR, FIRE, PROMPT, SHEET, use
from tests.evening.table import CONCEALED, EXPENDABLE, HIDDEN, VAN
from tests.faults.party import API

DIALOGS = ":is([data-window=appeal], [data-window=rest])"
BOXES = "select, input[type=number], input[type=checkbox]"
WALLS, PLANS = "[data-window=walls]", ".sa-plan-bar"
GO_ON = "[data-do=yes], [data-do=no], [data-do=accept], [data-do$=-to-all], [data-do=pick]"
ANSWERS = f"{PROMPT} :is({GO_ON}, [data-question] [data-do^=choose-]):not([data-lever] *)"


def prepare(table, seat, selector, chance=1):
    if table.luck.random() < chance and use(table, seat, selector):
        table.settle_one(seat)
        if "pick" in table.story[-1]:
            point_if_asked(table, seat)


def square(table):
    return table.luck.randrange(2, 11), table.luck.randrange(2, 9)


def point_if_asked(table, seat):
    x, y = square(table)
    if seat.js("(at) => evening.point(at)", {"x": (x + 0.5) * SQUARE, "y": (y + 0.5) * SQUARE}):
        table.note(seat, f"square {x}, {y}")
        table.settle_one(seat)


def somebody(table):
    """Mostly the token whose turn it is."""
    if table.combat.exists and table.luck.random() < 0.75:
        combat = table.combat.data
        acting = combat["combatants"][combat["turn"] or 0]["tokenId"]
        return next(name for name, token in table.tokens.items() if token.id == acting)
    return table.luck.choice([*table.tokens, *table.owners])


def take_aim(table, *names):
    """Their user selects the tokens, and mostly targets the other side. Returns that seat."""
    luck, seat = table.luck, table.owner(names[0])
    others = [
        name
        for name, token in table.tokens.items()
        if name not in names and (seat is table.gm or not token.data.get("hidden"))
    ]
    foes = [name for name in others if (name in table.owners) != (names[0] in table.owners)]
    pool = foes if luck.random() < 0.85 else others
    (count,) = luck.choices((0, 1, 2), (1, 16, 3))
    targets = luck.sample(pool, min(count, len(pool)))
    table.note(seat, f"selects {', '.join(names)}; targets {', '.join(targets) or 'nobody'}")
    ids = [[table.tokens[name].id for name in some] for some in (names, targets)]
    seat.js("(...ids) => evening.choose(...ids)", *ids)
    table.settle_one(seat)
    return seat


def order(table, seat, scope, button):
    """Presses the button, or appeals or waives where the rules already say no."""
    yield
    if not use(table, seat, f"{scope} {button}", orders=True):
        use(table, seat, f"{scope} :is([data-do=waive], [data-do=appeal])", orders=True)
    yield
    point_if_asked(table, seat)
    prepare(table, seat, f"{scope} :is([data-do=waive], [data-do=appeal])", 0.7)


def fire_from_window(table, *names):
    seat = take_aim(table, *(names or [somebody(table)]))
    seat.js(f"{API}.openFire({{ tokens: canvas.tokens.controlled }})")
    table.settle_one(seat)
    prepare(table, seat, f"{FIRE} .sa-weapons :is(button, select)", 0.6)
    prepare(table, seat, f"{FIRE} tr[data-row] input", 0.6)
    prepare(table, seat, f"{FIRE} :is(.sa-aim, .sa-fields) :is({BOXES}, [data-do=pick])", 0.5)
    yield from order(table, seat, FIRE, "[data-do=fire]")
    if table.luck.random() < 0.8:
        seat.js("evening.close(['fire'])")


def fire_from_bar(table):
    seat = take_aim(table, somebody(table))
    prepare(table, seat, f"{BAR} [data-do^=bar-weapon-]", 0.5)
    yield from order(table, seat, BAR, ":is([data-do^=bar-fire-], [data-do=bar-full-attack])")


def fire_a_mob(table):
    mob = table.luck.sample([name for name in table.tokens if name not in table.owners], 3)
    if table.luck.random() < 0.3:
        yield from fire_from_window(table, *mob)
    else:
        yield from order(table, take_aim(table, *mob), BAR, ".sa-shots button")


def take_another_action(table):
    """Reloads, clears a jam, aims, sets overwatch, deals harm, or whatever else the bar offers."""
    seat = take_aim(table, somebody(table))
    prepare(table, seat, f"{BAR} [data-do=bar-more][aria-pressed=false]")
    prepare(table, seat, f"{BAR} .sa-offer :is({BOXES})", 0.5)
    kind = table.luck.choice(("", "", "[data-do=bar-overwatch]", "[data-do=bar-harm]"))
    buttons = f".sa-offers button{kind}"
    if not seat.page.locator(f"{BAR} {buttons}").count():
        buttons = ".sa-offers button"
    yield from order(table, seat, BAR, buttons)


def shoot_at_the_door(table):
    """Chooses it in the list of targets, or on the map. It may be open, broken or out of sight."""
    seat = take_aim(table, somebody(table))
    listed = seat.page.locator(f"{BAR} [name=bar-target]:has([value='wall:{table.door.id}'])")
    if listed.count() and table.luck.random() < 0.5:
        table.note(seat, "targets the door")
        listed.select_option(f"wall:{table.door.id}")
    elif use(table, seat, f"{BAR} [data-do=bar-target-wall]"):
        seat.js("(at) => evening.point(at)", {"x": 8 * SQUARE, "y": 3.5 * SQUARE})
    table.settle_one(seat)
    yield from order(table, seat, BAR, ":is([data-do^=bar-fire-], [data-do=bar-full-attack])")


def work_the_door(table):
    name = somebody(table)
    table.note(table.gm, f"puts {name} by the door")
    table.tokens[name].update({"x": 7 * SQUARE, "y": table.luck.randrange(2, 5) * SQUARE})
    table.settle()
    yield from order(table, take_aim(table, name), BAR, "[data-do=bar-door]")


def edit_the_door(table):
    """The GM gives it a material or another figure, or mends it."""
    gm = table.gm
    gm.js("(door) => { canvas.walls.activate(); door.object.control(); }", table.door)
    gm.page.locator("[data-tool=sidearm-walls]").dispatch_event("click")
    table.settle_one(gm)
    prepare(table, gm, f"{WALLS} [data-do^=choose-]", 0.7)
    table.settle()
    prepare(table, gm, f"{WALLS} [name=hardness]", 0.3)
    table.settle()
    gm.js("canvas.tokens.activate()")
    yield
    use(table, gm, f"{WALLS} [data-do=mend]", orders=True)
    yield
    gm.js("evening.close(['walls'])")


def hand_a_gun_over(table):
    name = somebody(table)
    seat = table.owner(name)
    table.note(seat, f"opens the sheet of {name}")
    seat.js("evening.close(['sheet'])")
    seat.js(f"(token) => {API}.openSheet(token)", table.tokens[name])
    table.settle_one(seat)
    prepare(table, seat, f"{SHEET} [data-do=gun-details]")
    prepare(table, seat, f"{SHEET} :is([name=receiver], [name=loot])")
    yield from order(table, seat, SHEET, ":is([data-do=give], [data-do=take])")
    if table.luck.random() < 0.7:
        seat.js("evening.close(['sheet'])")


def move(table):
    name = somebody(table)
    seat, (x, y) = table.owner(name), square(table)
    yield
    table.note(seat, f"moves {name} to {x}, {y}")
    table.walk(seat, table.tokens[name], (x, y))


def ride(table):
    """Somebody gets in or out of the van from the HUD, and the GM may then drive it."""
    van = table.tokens[VAN]
    middle = van.at[0] + 0.5, van.at[1] + 0.5
    near = [n for n, one in table.tokens.items() if n != VAN and math.dist(one.at, middle) < 2.2]
    name = table.luck.choice(near) if near else somebody(table)
    seat = take_aim(table, name)
    seat.js("(id) => canvas.tokens.hud.bind(canvas.tokens.get(id))", table.tokens[name].id)
    table.settle()
    yield
    use(table, seat, "#token-hud :is([data-sidearm=enter], [data-sidearm=leave])", orders=True)
    yield
    seat.js("canvas.tokens.hud.close()")
    if table.luck.random() < 0.6:
        x, y = square(table)
        table.note(table.gm, f"drives the van to {x}, {y}")
        table.walk(table.gm, van, (x, y))


def pass_the_turn(table):
    """Now and then the GM steps back, ends the combat, or begins another."""
    gm, luck = table.gm, table.luck.random()
    yield
    if not table.combat.exists:
        if not use(table, gm, ".sa-status [data-do=advance]", orders=True) or luck < 0.3:
            table.note(gm, "begins a combat")
            table.combat = table.scene.combat(*table.tokens.values())
        return
    back = luck < 0.12 and table.combat.data["round"] > 1
    method = "delete" if luck < 0.06 else "previousTurn" if back else "nextTurn"
    table.note(gm, method)
    gm.js("async (combat, method) => { await combat[method](); }", table.combat, method)


def play_the_foes(table):
    """The GM plays one plan or every foe's turn, or stops those that wait on a prompt."""
    gm = table.gm
    for button, chance in (("=plans-unfold", 1), ("=plans-anyone", 0.3), ("^=plan-", 0.4)):
        prepare(table, gm, f"{PLANS} [data-do{button}]", chance)
    yield
    use(table, gm, f"{PLANS} :is([data-do=plans-play], [data-do=plans-foes], [data-do=plans-stop])")
    yield
    prepare(table, gm, f"{PLANS} [data-do=plans-fold]", 0.3)


def answer(table):
    """Somebody answers what waits, however long ago it was asked. The GM may overrule first."""
    luck = table.luck
    for seat in luck.sample(table.seats, len(table.seats)):
        if use(table, seat, ".sa-status [data-do=prompts]"):
            break
    else:
        return
    if seat is table.gm:
        levers = f"{PROMPT} [data-lever] :is({BOXES}, button)"
        prepare(table, seat, f"{levers}, {PROMPT} [data-do=waive]", 0.4)
    yield
    if luck.random() < 0.08 or not use(table, seat, ANSWERS):
        use(table, seat, f"{PROMPT} [data-do=cancel]")
    yield
    point_if_asked(table, seat)


def settle_a_dialog(table):
    """An appeal, or the offer to tidy up after a combat."""
    yield
    use(table, table.gm, f"{DIALOGS} footer button")
    yield
    prepare(table, table.gm, f"{FIRE} [data-do=waive]")


def revise(table, button):
    """Mostly on a recent card."""
    gm, which = table.gm, 0.999 - 0.999 * table.luck.random() ** 3
    yield
    if use(table, gm, f".sa-card [data-do={button}]", which=which, orders=True):
        table.note(gm, f"{which:.0%} down the chat")


def undo(table):
    yield from revise(table, "undo")


def correct(table):
    yield from revise(table, "correct")
    yield
    prepare(table, table.gm, f"{PROMPT} [data-lever] :is({BOXES}, button)")
    prepare(table, table.gm, f"{PROMPT} [data-do=accept]", 0.6)


def edit_hit_points(table):
    """The GM mostly heals the fallen. Ivo is left alone, so that his cards must add up."""
    names = [name for name in table.tokens if name not in (CONCEALED, "Ivo")]
    fallen = [name for name in names if table.tokens[name].hp <= 0]
    name = table.luck.choice(fallen or names)
    token, hp = table.tokens[name], table.luck.choice((0, 3, 9, 14, 14))
    yield
    table.note(table.gm, f"sets the hit points of {name} to {hp}")
    table.edits[token.id] = hp - token.hp
    editing = "async ({ actor }, path, hp) => { await actor.update({ [path]: hp }); }"
    table.gm.js(editing, token, f"system.{table.world.bar}.value", hp)


def edit_the_scene(table):
    luck, gm, sneak = table.luck, table.gm, table.tokens["Sneak"]
    what = luck.choice(("door", "hidden", "prone"))
    name = luck.choice([name for name in table.tokens if name != HIDDEN])
    yield
    table.note(gm, f"toggles {what}" + f" on {name}" * (what == "prone"))
    if what == "door":
        table.door.update({"ds": 1 - table.door.data.get("ds", 0)})
    elif what == "hidden":
        sneak.update({"hidden": not sneak.data.get("hidden")})
    else:
        toggling = "async ({ actor }) => { await actor.toggleStatusEffect('prone'); }"
        gm.js(toggling, table.tokens[name])


def reload_a_page(table):
    seat = table.luck.choice(table.seats)
    yield
    table.note(seat, "reloads")
    seat.reload()


def lose_the_link(table):
    yield
    table.wire.cut()


def delete_a_token(table):
    """Once in an evening. Foundry takes its combatant with it."""
    token = table.tokens.pop(EXPENDABLE)
    yield
    deleting = """async (token) => {
        for (const one of game.combat?.getCombatantsByToken(token) ?? []) await one.delete();
        await token.delete();
    }"""
    table.gm.js(deleting, token)


def look_around(table):
    """Somebody unfolds a card, or puts their prompts aside."""
    seat = table.luck.choice(table.seats)
    yield
    use(table, seat, ".sa-card [data-do=details]")
    if table.luck.random() < 0.3:
        table.note(seat, "closes the prompts")
        seat.js("evening.close(['prompt'])")


WEIGHTS = {
    fire_from_window: 12,
    fire_from_bar: 14,
    fire_a_mob: 5,
    take_another_action: 10,
    hand_a_gun_over: 5,
    shoot_at_the_door: 4,
    work_the_door: 2,
    edit_the_door: 2,
    move: 9,
    ride: 5,
    pass_the_turn: 16,
    play_the_foes: 5,
    undo: 6,
    correct: 6,
    edit_hit_points: 5,
    edit_the_scene: 3,
    reload_a_page: 2,
    lose_the_link: 1,
    look_around: 3,
} | preparation.WEIGHTS
#: What may be done in the very moment that another step ends.
INTERRUPTIONS = (move, pass_the_turn, undo, answer, reload_a_page, lose_the_link)


def play_a_step(table):
    luck = table.luck
    weights = WEIGHTS | {answer: 60 * len(table.wire.unfinished)}
    weights[settle_a_dialog] = 30 * table.gm.page.locator(DIALOGS).count()
    weights[delete_a_token] = int(EXPENDABLE in table.tokens and len(table.story) > 30)
    if len(table.world.server.landed) < 3:
        weights[undo] = weights[correct] = 0
    kinds = luck.choices([*weights], [*weights.values()])
    # An edit in the instant that Sidearm saves that actor can be lost, as with any two in Foundry.
    alone = (edit_hit_points, delete_a_token, *preparation.WEIGHTS)
    if luck.random() < 0.15 and kinds[0] not in alone:
        kinds.append(luck.choice([kind for kind in INTERRUPTIONS if kind not in kinds]))
    table.story.append(f"{len(table.story) + 1}. {' and '.join(k.__name__ for k in kinds)}")
    table.bridge.dice(base=str(luck.random()))
    steps = [kind(table) for kind in kinds]
    for _phase in ("getting ready", "the last click"):
        for step in steps:
            next(step, None)
    table.settle()
    told = table.story[-1]
    for step in steps:
        for _ in step:
            pass
    if table.story[-1] != told:
        table.settle()


def answer_everything(table):
    """The GM ends the evening. Whatever is still open must be possible to finish."""
    table.story.append("The end:")
    for _ in range(50):
        if not table.wire.unfinished:
            return
        use(table, table.gm, ".sa-status [data-do=prompts]")
        table.settle()
        if not use(table, table.gm, ANSWERS):
            assert use(table, table.gm, f"{PROMPT} [data-do=cancel]"), "No button ends the prompt"
        table.settle()
        point_if_asked(table, table.gm)
        table.settle()
    raise AssertionError(f"These never end: {[*table.wire.unfinished]}")
