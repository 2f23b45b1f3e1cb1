"""Bomber Campaign: the solitaire game B-17: Queen of the Skies, for the desktop."""
