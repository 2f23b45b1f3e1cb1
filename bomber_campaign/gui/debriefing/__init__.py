"""The debriefing, and the end of a tour."""
