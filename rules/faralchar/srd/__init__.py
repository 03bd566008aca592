"""The rules of D&D 3.5 that a fight needs: attack rolls, AC, cover, saves, wounds and turns."""
