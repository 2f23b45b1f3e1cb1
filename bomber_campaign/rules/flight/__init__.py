"""From the briefing to the target and home again, a turn at a time."""
