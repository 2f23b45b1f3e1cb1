"""The parts of `view`, each put into words from a plan that has been worked out."""
