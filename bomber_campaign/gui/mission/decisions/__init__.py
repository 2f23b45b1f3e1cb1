"""A control for each thing that the rules ask or offer."""
