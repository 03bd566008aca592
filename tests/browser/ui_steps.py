"""Small steps that the windows' tests and the guide's pictures share."""

from tests.browser.harness.table import press, window

PASTE = """(target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const details = {clipboardData, bubbles: true, cancelable: true};
    target.dispatchEvent(new ClipboardEvent("paste", details));
}"""


def unfold(scope, name):
    scope.locator(f"[data-fold={name}] > summary").click()


def enter(field, value):
    field.fill(str(value))
    field.press("Enter")


def action_bar(seat):
    return seat.page.locator(".sa-action-bar")


def plan_bar(gm):
    """Unfolds the plans, which a test's pages start without, once there is a combat."""
    bar = gm.page.locator(".sa-plan-bar")
    press(bar, "plans-unfold")
    return bar


def open_sheet(seat, token):
    seat.hud(token).locator("[data-sidearm=sheet]").click()
    return window(seat, "sheet")


def open_settings(seat, tab=None):
    press(seat.page, "status")
    settings = window(seat, "settings")
    if tab:
        press(settings, f"choose-{tab}")
    return settings


def tab_to(seat, target):
    """Press Tab until `target` has the focus."""
    target.wait_for()
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            return
        seat.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def outlined(seat, token, areas=0):
    """Whether the one thing drawn on this user's map, after `areas`, is around the token."""
    drawn = seat.page.locator("#map .graphics *")
    if drawn.count() != areas + 1 or not (box := drawn.last.bounding_box()):
        return False
    x, y = seat.point(token)
    return 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]


def click_each(buttons):
    """A slow double click on a list that shrinks: the second click hits the next row's button."""
    buttons.evaluate_all("(buttons) => { for (const each of buttons) each.click() }")


def remember(seat, **options):
    """Keeps a rehearsal's options as an earlier evening would have, so that few fights begin."""
    script = """async (rehearsal) => {
        const { users } = game.settings.get("sidearm", "preferences");
        const me = `${game.world.id}/${game.user.id}`;
        const all = { ...users, [me]: { ...users?.[me], rehearsal } };
        await game.settings.set("sidearm", "preferences", { version: 1, users: all });
    }"""
    seat.js(script, options)
