"""Choosing on the ground for the player: the suggestions, and whole tours flown to measure them."""
