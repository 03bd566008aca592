"""The Faralchar page: margin dice, bursts, aim, shotguns, flame, grenades and rockets."""
