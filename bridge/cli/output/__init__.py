"""What the command line draws: cards, the state of a scene, and odds."""
