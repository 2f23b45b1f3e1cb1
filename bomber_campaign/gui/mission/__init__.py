"""The screen on which a mission is flown."""
