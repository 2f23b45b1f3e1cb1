"""Mods as a player and a modder handle them: installed, ordered, checked, compared and shared."""
