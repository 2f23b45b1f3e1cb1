"""The tour as a grid of stations by mission, or of bombers by raid."""
