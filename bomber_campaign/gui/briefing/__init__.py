"""The briefing sheet."""
