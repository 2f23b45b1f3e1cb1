"""The tour as a grid of stations by mission."""
