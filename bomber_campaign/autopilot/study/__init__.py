"""Many flights, flown to measure something."""
