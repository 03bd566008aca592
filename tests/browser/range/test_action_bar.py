"""The action bar and the charts on the firing range."""

import msgpack
from playwright.sync_api import expect

from tests.browser.harness.range import Range


def test_one_target_is_shared_by_the_bar_the_window_the_map_and_the_charts(browser, bridge):
    with browser.new_page() as page:
        bridge.dice({"d12": 2, "d6": 6})
        shown = Range(page, bridge.range_link)
        page.click("[name=fire]")
        page.select_option("[name=target]", "brick")
        expect(shown.token("brick")).to_have_attribute("aria-pressed", "true")
        expect(page.locator(".charts h2")).to_contain_text("Brick")
        expect(page.locator("[name=bar-target]")).to_have_value("brick")

        shown.token("rook").locator(".body").click(force=True)
        expect(page.locator("[name=target]")).to_have_value("rook")
        page.click("[data-do=bar-fire-aimed]")
        expect(shown.token("rook")).to_have_attribute("data-down", "")
        expect(page.locator("[name=bar-target]")).not_to_have_value("rook")
        page.select_option("[name=bar-target]", "")
        expect(page.locator(".charts h2")).to_contain_text("Target a token")


def test_a_ruleset_may_have_no_odds_and_fire_by_a_verb_of_its_own(browser, bridge):
    """No such ruleset is shipped, so the bridge's previews are rewritten on their way."""
    verbs, charted = [], []

    def relay(route):
        server = route.connect_to_server()

        def to_bridge(message):
            if (request := msgpack.unpackb(message))["type"] == "act":
                verbs.append(request["action"]["do"])
                request["action"]["do"] = "shoot"
            server.send(msgpack.packb(request))

        def to_page(message):
            if (reply := msgpack.unpackb(message))["type"] == "preview":
                for each in reply["preview"]["modes"]:
                    each["mode"]["do"], each["prospect"]["odds"] = "snap", None
            if reply["type"] == "odds_by_range":
                charted.append(reply)
                for mode in reply["modes"]:
                    mode["odds"] = [None for _ in mode["odds"]]
            route.send(msgpack.packb(reply))

        route.on_message(to_bridge)
        server.on_message(to_page)

    with browser.new_page() as page:
        page.route_web_socket("**", relay)
        page.goto(bridge.range_link)
        page.click("[name=fire]")
        expect(page.locator("tr[data-row=single]")).to_have_text("Single shot")
        page.click("[data-do=fire]")
        expect(page.locator(".sa-card")).to_have_count(1)
        assert verbs == ["snap"]

        while len(charted) < 3:  # Iskra's weapons.
            page.wait_for_timeout(50)
        expect(page.locator("[data-odds], .sa-chart, .charts")).to_have_count(0)
