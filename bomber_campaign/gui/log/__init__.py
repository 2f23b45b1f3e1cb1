"""The log, as the mission screen and the records show it."""
