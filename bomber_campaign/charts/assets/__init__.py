"""Drawings, pictures and sounds: a mod's own, or else the game's."""
