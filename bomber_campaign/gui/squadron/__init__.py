"""A squadron in the window: its places, its sky, its log and its debriefing."""
