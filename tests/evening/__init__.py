"""A seeded random evening at the table, checked after every step."""
