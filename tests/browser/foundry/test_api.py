"""What macros and other modules may rely on."""

from playwright.sync_api import expect

from tests.browser.harness.fixtures import v13_in_soak
from tests.browser.harness.table import window

API = "game.modules.get('sidearm').api"
FIRE = f"(token, shot) => {API}.fire({{token, ...shot}}).catch(({{message}}) => message)"
LISTEN = """(target) => {
    window.told = [];
    for (const hook of ["sidearm.beforeOutcome", "sidearm.afterOutcome"]) {
        Hooks.on(hook, (outcome) => {
            told.push([hook, target.actor.system.hp.value, structuredClone(outcome)]);
            outcome.effects.length = 0;
        });
    }
}"""


@v13_in_soak
def test_a_macro_fires_and_the_hooks_tell_of_it_once(play):
    table = play("cyberdark")
    ana, gm = table.player(), table.gm
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    bandit = table.fighter("Bandit", (5, 2))
    table.dice(d12=3, d6=4)
    ana.select(vera)
    ana.target(bandit)
    for seat in (gm, ana):
        seat.js(LISTEN, bandit)

    assert ana.js(f"Object.keys({API})")[:4] == ["status", "openFire", "openSheet", "fire"]
    assert ana.js(f"{API}.status()") == "ready"
    assert ana.js(f"{API}.fire()") == {"state": "applied"}
    gm.wait("told.length === 2")
    (before, hp_before, notice), (after, hp_after, _) = gm.js("told")
    assert (before, hp_before) == ("sidearm.beforeOutcome", 20)
    assert (after, hp_after) == ("sidearm.afterOutcome", 16)
    assert set(notice) == {"id", "scene", "by", "undoes", "effects", "kind", "attacks", "whispered"}
    (attack,) = notice["attacks"]
    assert (attack["weapon"], attack["weapon_label"], attack["result"]) == (
        "pistol",
        "Pistol",
        "hit",
    )
    rows = [(one["token"], one["name"], one["damage"], one["lost"]) for one in attack["victims"]]
    assert (rows, notice["whispered"]) == ([(bandit.id, "Bandit", 4, None)], False)
    assert (notice["by"], notice["scene"]) == (vera.id, table.scene.id)
    assert [one["delta"] for one in notice["effects"] if one["kind"] == "resource"] == [-4]
    assert ana.js("told") == []


def test_a_macro_aims_at_a_point_and_is_told_what_is_wrong(play):
    table = play("cyberdark")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", "grenade", owner=ana)
    bandit = table.fighter("Bandit", (5, 2), "pistol")
    ana.wait("(token) => !!token", bandit)
    at_bandit = {"targets": [bandit.id]}

    assert ana.js(FIRE, vera, {}) == "That mode needs a target or a point."
    assert ana.js(FIRE, vera, {"weapon": "bow"}).endswith("Its weapons: pistol, grenade.")
    assert "Its modes: single" in ana.js(FIRE, vera, {"mode": "fan", **at_bandit})
    assert ana.js(FIRE, "nobody", {}) == "That token or actor does not exist."
    assert isinstance(ana.js(FIRE, bandit, {"targets": [vera.id]}), str)
    assert (vera.hp, table.world.messages) == (20, [])

    table.dice(d12=12)
    assert ana.js(FIRE, vera, at_bandit) == {"state": "applied"}
    refused = ana.js(FIRE, vera, at_bandit)
    assert refused["state"] == "refused"
    assert "jammed" in refused["reason"]

    table.dice(d12=2, d6=4)
    assert (
        ana.js(FIRE, vera, {"weapon": "grenade", "at": {"x": 550, "y": 250}})["state"] == "applied"
    )
    assert len(table.scene.areas) == 1


def test_a_macro_opens_the_windows(play):
    table = play("cyberdark")
    vera = table.fighter("Vera", (1, 2), "pistol", "smg")
    table.gm.wait("(token) => !!token", vera)

    table.gm.js(f"(token) => {API}.openFire({{token: token.object, weapon: 'smg'}})", vera)
    expect(window(table.gm, "fire").locator("tr[data-row=autofire]")).to_be_visible()
    table.gm.js(f"(token) => {API}.openSheet(token.baseActor)", vera)
    expect(window(table.gm, "sheet").locator("[data-field=firearms] input")).to_have_value("8")


def test_a_macro_does_what_the_fire_window_does(play):
    table = play("faralchar")
    ana, gm = table.player(), table.gm
    vera = table.fighter("Vera", (1, 2), "revolver", owner=ana, bab=6)
    mob = [table.fighter(name, (5, y), "pistol", hp=90) for name, y in (("One", 1), ("Two", 3))]
    ids = [one.id for one in mob]
    table.scene.combat(vera, *mob)
    table.dice(d20=18, d6=1, d8=1, d10=1)
    ana.wait("game.combat?.started")

    def call(seat, name, **order):
        return seat.js(f"(order) => {API}.{name}(order).catch(({{message}}) => message)", order)

    at_one = {"token": vera.id, "targets": ids[:1]}
    plain = call(ana, "preview", **at_one)
    assert [(gun["id"], gun["state"], gun["attacks"]) for gun in plain["weapons"]] == [
        ("revolver", "6/6", 2)
    ]
    assert plain["modes"][0]["odds"]["hit"] is None
    ana.js(f"(token) => {API}.setModifiers([{{label: 'Bless', value: 1}}], token)", vera)
    blessed = call(ana, "preview", **at_one, modifiers=[{"label": "High ground", "value": 2}])
    assert blessed["modes"][0]["total"] == plain["modes"][0]["total"] + 3

    assert "no option “cover”" in call(ana, "fire", **at_one, options={"cover": "none"})
    assert "not a choice for cover" in call(gm, "fire", **at_one, options={"cover": "some"})
    assert "Its actions: " in call(ana, "act", token=vera.id, action="harm")
    assert "not a choice for pick" in call(gm, "volley", tokens=ids, pick="farthest")
    assert call(ana, "volley", tokens=[vera.id]) == "Only a GM can do that."
    assert not table.outcomes

    assert call(ana, "fullAttack", token=vera.id, targets=ids) == {"state": "applied"}
    assert [one.hp for one in mob] == [82, 84]
    assert call(ana, "fire", **at_one, waive=True, askGm=True)["state"] == "refused"
    expect(window(gm, "appeal")).to_be_visible()
    assert call(gm, "act", token=vera.id, action="reload", waive=True) == {"state": "applied"}

    assert call(gm, "volley", tokens=ids, pick="nearest") == {"state": "applied"}
    hurt = vera.hp
    assert hurt < 20
    harm = {"action": "harm", "options": {"amount": "3"}}
    assert call(gm, "act", token=vera.id, **harm) == {"state": "applied"}
    assert vera.hp == hurt - 3
