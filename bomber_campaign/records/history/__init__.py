"""A tour's history, read from its save alone: no table is loaded and no rule is run."""
