"""The start screen, and the screens that begin a tour or a practice mission."""
