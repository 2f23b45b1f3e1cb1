"""The workshop: make, edit, check, try and share mods."""
