"""How a mission ends, and what becomes of the men."""
