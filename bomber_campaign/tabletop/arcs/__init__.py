"""Gun Arcs, based on the B-17 rules of Wings of Glory."""
