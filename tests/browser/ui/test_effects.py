"""What each user sees and hears of an attack, and what is kept from them."""

import math

from playwright.sync_api import expect

from tests.browser.harness.effects import Recorder, choose_effects
from tests.browser.harness.table import close_windows, open_fire, press
from tests.browser.ui_steps import open_settings

OUT_OF_SIGHT = "(token) => void Object.defineProperty(token.object, 'visible', { value: false })"
OTHER_MODULES = """() => {
    globalThis.handed = [];
    for (const id of ["sequencer", "autoanimations"]) game.modules.set(id, { id, active: true });
    globalThis.Sequencer = { Database: { entryExists: (entry) => entry.includes("bullet") } };
    globalThis.Sequence = class {
        calls = {};
        effect = () => this;
        file = (file) => this.#note({ file });
        atLocation = (at) => this.#note({ at });
        stretchTo = (to) => this.#note({ to });
        delay = () => this;
        onLevels = (level) => this.#note({ level });
        elevation = (elevation, { absolute }) => this.#note(absolute && { elevation });
        play = async (options) => void handed.push({ ...this.calls, ...options });
        #note = (call) => Object.assign(this.calls, call) && this;
    };
    globalThis.AutomatedAnimations = {
        playAnimation: async (source, item, { hitTargets }) =>
            void handed.push([source.name, item.name, hitTargets.map(({ name }) => name)]),
    };
}"""


def nearest(recorded, square):
    """How close to a square's center anything was drawn."""
    points = recorded.get("lines", []) + recorded.get("discs", [])
    return min(math.dist(point[:2], (square[0] + 0.5, square[1] + 0.5)) for point in points)


def test_a_hit_a_miss_a_jam_and_a_blast_are_shown_once_to_everyone(play):
    table = play("cyberdark", review="never")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", "grenade", owner=ana)
    bandit = table.fighter("Bandit", (6, 2), hp=100)
    player, gm = Recorder(ana.page), Recorder(table.gm.page)

    table.dice(d12=3, d6=4)
    card = table.api.fire(ana, vera, bandit)
    assert bandit.hp == 96
    for hit in (player.take(), gm.take()):
        assert (nearest(hit, (1, 2)) < 0.5, nearest(hit, (6, 2))) == (True, 0)
        assert (set(hit["words"]), set(hit["sounds"])) == ({"\N{MINUS SIGN}4"}, {"noise", "sine"})
    table.undo(card)
    assert player.so_far() == {}

    table.dice(d12=11)
    table.api.fire(ana, vera, bandit)
    miss = player.take()
    assert (nearest(miss, (6, 2)) > 0.6, set(miss["words"])) == (True, {"Miss"})

    table.dice(d12=12)
    table.api.fire(ana, vera, bandit)
    jam = player.take()
    assert (nearest(jam, (6, 2)) > 4, set(jam["words"])) == (True, {"Jammed"})
    assert "square" in jam["sounds"]

    table.dice(d12=3, d6=1)
    table.api.fire(ana, vera, (9, 6), weapon="grenade")
    assert [9.5, 6.5, 2.5] in player.take()["discs"], "a ring as wide as the blast"

    ana.page.add_init_script(
        "CanvasRenderingContext2D.prototype.save = () => console.error('drawn')"
    )
    ana.reload()
    expect(ana.page.locator(".sa-card")).to_have_count(5)
    assert Recorder(ana.page).so_far() == {}


def test_nothing_points_at_a_hidden_or_unseen_token_or_shows_a_private_roll(play):
    table = play("cyberdark", review="never")
    ana, gm = table.player(), table.gm
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana, hp=100)
    lurker = table.fighter("Lurker", (6, 2), "smg", token={"hidden": True})
    far = table.fighter("Far", (1, 7), "pistol")
    thug = table.fighter("Thug", (5, 6), "pistol")
    ana.wait("(token) => !!token.object", far)
    ana.js(OUT_OF_SIGHT, far)
    player, master = Recorder(ana.page), Recorder(gm.page)
    table.dice(d12=3, d6=4)

    for shooter, mode in ((lurker, "autofire"), (far, "single")):
        table.api.fire(gm, shooter, vera, mode=mode)
        seen = player.take()
        assert max(math.dist(point[:2], (1.5, 2.5)) for point in seen["lines"] + seen["discs"]) < 1

    table.api.fire(gm, thug, far)
    ana.wait("recorded.discs.length")
    expect(ana.page.locator(".sidearm-effects")).to_have_count(0)
    flash = player.so_far()
    assert "lines" not in flash
    assert {tuple(disc[:2]) for disc in flash["discs"]} == {(5.5, 6.5)}

    master.take()
    gm.js("() => game.settings.set('core', 'messageMode', 'gm')")
    table.api.fire(gm, thug, vera)
    assert nearest(master.take(), (1, 2)) == 0
    ana.wait("game.messages.size === 4")
    assert player.so_far() == {}


def test_each_user_has_a_volume_an_off_switch_and_reduced_motion(play):
    table = play("cyberdark", review="never")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    bandit = table.fighter("Bandit", (6, 2), hp=100)
    player, gm = Recorder(ana.page), Recorder(table.gm.page)
    table.dice(d12=3, d6=4)

    ana.page.emulate_media(reduced_motion="reduce")
    settings = open_settings(ana)
    expect(settings).to_contain_text("asks for less motion")
    settings.locator("[name=volume]").press("Home")
    close_windows(ana)
    table.api.fire(ana, vera, bandit)
    still = player.take()
    assert {tuple(point) for point in still["lines"]} == {(1.95, 2.5), (6.5, 2.5)}
    assert ({tuple(disc) for disc in still["discs"]}, "sounds" in still) == (
        {(6.5, 2.5, 0.6)},
        False,
    )
    assert "sounds" in gm.take()

    settings = open_settings(ana)
    settings.locator("[name=volume]").press("End")
    assert "sounds" in player.so_far(), "a sample at the new volume"
    press(settings, "choose-off")
    expect(settings.locator("[name=volume]")).to_be_disabled()
    close_windows(ana)
    table.api.fire(ana, vera, bandit)
    assert "lines" in gm.take()
    assert player.so_far() == {}


def test_the_gm_may_choose_sequencer_or_automated_animations(play):
    table = play("cyberdark", review="never")
    ana, gm = table.player(), table.gm
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    bandit = table.fighter("Bandit", (6, 2), "pistol", hp=100)
    for seat in (ana, gm):
        seat.js(OTHER_MODULES)
        choose_effects(seat.page, "full")
    player = Recorder(ana.page)
    table.dice(d12=3, d6=4)

    table.world.set("sidearm.animator", "sequencer")
    table.api.fire(ana, vera, bandit)
    assert not [x for x, _ in player.take()["lines"] if 3 < x < 5], "no tracer of Sidearm's"
    ends = {"at": {"x": 150, "y": 250}, "to": {"x": 650, "y": 250}}
    ends |= {"level": "defaultLevel0000", "elevation": 0}
    for seat in (ana, gm):
        tracer = {"file": "jb2a.bullet.01.orange", **ends, "local": True}
        assert seat.wait("handed.length && handed.splice(0)") == [tracer]

    # Sidearm draws for itself where Sequencer fails.
    ana.js("() => { Sequencer.Database = {}; }")
    table.api.fire(ana, vera, bandit)
    assert [x for x, _ in player.take()["lines"] if 3 < x < 5]
    gm.wait("handed.splice(0).length")

    table.world.set("sidearm.animator", "autoanimations")
    table.api.fire(ana, vera, bandit)
    assert list(player.take()) == ["words"]
    assert (gm.wait("handed.length && handed.splice(0)"), ana.js("handed")) == (
        [["Vera", "Pistol", ["Bandit"]]],
        [],
    )
    # It would show where the target is to those who cannot see it.
    table.scene.update({"tokenVision": True, "environment.globalLight.enabled": True})
    vera.update({"sight.enabled": True})
    table.api.fire(ana, vera, bandit)
    assert ("lines" in player.take(), gm.js("handed")) == (True, [])


def test_a_tracer_stops_at_a_wall_and_goes_through_an_open_door(play):
    table = play("cyberdark", review="never")
    vera, bandit = table.fighter("Vera", (1, 5), "pistol"), table.fighter("Bandit", (6, 5))
    door = table.scene.wall((7, 0), (7, 12), "door")
    drawn = Recorder(table.gm.page)
    table.dice(d12=11)

    def farthest():
        table.api.fire(table.gm, vera, bandit)
        return round(max(x for x, _ in drawn.take()["lines"]), 3)

    assert farthest() == 7
    door.update({"ds": 1})
    assert farthest() > 7.5


def test_a_blast_is_drawn_only_up_to_a_wall(play):
    table = play("cyberdark", review="never")
    vera = table.fighter("Vera", (1, 5), "grenade")
    table.scene.wall((7, 0), (7, 12))
    drawn = Recorder(table.gm.page)
    table.gm.page.evaluate("""() => {
        const { clip } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.clip = function () {
            const reaches = (x) => {
                const point = this.getTransform().transformPoint({ x, y: 5.5 });
                return this.isPointInPath(point.x, point.y);
            };
            globalThis.reached = [4, 6.9, 7.1].map(reaches);
            clip.call(this);
        };
    }""")
    table.dice(d12=3, d6=1)
    table.api.fire(table.gm, vera, (6, 5), weapon="grenade")
    drawn.take()
    assert table.gm.page.evaluate("reached") == [True, True, False]


def test_a_dragons_claws_a_fireball_and_a_cure_are_shown_with_their_rows(play):
    table = play("faralchar", review="never")
    ana = table.player()
    mage = table.fighter("Mage", (1, 2), "fireball", "cure", owner=ana, hp=90)
    dragon = table.fighter("Dragon", (2, 2), "dragon_bite", "dragon_claw", hp=100)
    orc = table.fighter("Orc", (9, 2), hp=100, reflex=0)
    table.dice(d20=10, d8=4, d6=3)
    player = Recorder(ana.page)

    fire = open_fire(table.gm, dragon, mage)
    fire.locator("[name=attacks]").select_option("3")
    table.lands(lambda: press(fire, "fire"))
    assert (mage.hp, set(player.take()["words"])) == (50, {"\N{MINUS SIGN}18", "\N{MINUS SIGN}11"})

    table.api.fire(ana, mage, orc, weapon="fireball")
    blast = player.take()
    assert (orc.hp, nearest(blast, (9, 2)), nearest(blast, (5, 2)) < 1) == (85, 0, True)

    card = table.api.fire(ana, mage, weapon="cure", mode="self")
    assert (mage.hp, set(player.take()["words"])) == (55, {"+5"})
    expect(card(ana).locator("[data-result=healed] .sa-healing")).to_have_text("+5")
    table.undo(card)
    assert mage.hp == 50
