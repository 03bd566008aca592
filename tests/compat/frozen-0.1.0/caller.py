from rules import Action, Outcome, SeededDice, Settings, Snapshot, apply, resolve, undo

scene = Snapshot(
    grid={"distance": 2, "unit": "m"},
    tokens=[
        {"id": "ana", "x": 0, "y": 0, "sheet": {"hp": 10, "firearms": 8}, "weapons": ["pistol"]},
        {"id": "guard", "x": 4, "y": 0, "sheet": {"hp": 6, "armor": 1}},
    ],
)
settings = Settings(ruleset="cyberdark")
shot = Action(id="first", do="shoot", by="ana", options={"weapon": "pistol", "target": "guard"})

outcome = resolve(scene, shot, settings, SeededDice(b"any seed"))
assert isinstance(outcome, Outcome)
after = apply(scene, outcome.effects)
assert apply(after, undo(after, settings, [outcome]).effects) == scene
