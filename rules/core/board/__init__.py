"""Tokens on the map: the squares that they fill, distances, cover and areas."""
