"""M1: the weapons that a creature has from its stat line, or from its actor."""
