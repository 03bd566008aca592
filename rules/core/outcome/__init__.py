"""What the rules give back: results, their trace, and questions."""
