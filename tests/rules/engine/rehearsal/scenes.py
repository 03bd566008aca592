from bridge.scenarios import build_scenario
from rules.engine.rehearsal import Rehearsal, Setup


def setup(ruleset, tokens, top=None, **chosen):
    """The turn order is shuffled unless `top` has a clock."""
    scenario = build_scenario({"ruleset": ruleset, "clock": False, "tokens": tokens} | (top or {}))
    return Setup(snapshot=scenario.snapshot, settings=scenario.settings, **chosen)


def rehearsal(*scene, **chosen):
    return Rehearsal(setup(*scene, **chosen))


def figures(rehearsed, fights):
    return rehearsed.tally(range(fights)).figures(rehearsed.lineup)


def done_by(bout, token):
    return [step.action for step in bout.steps if step.action.by == token]
