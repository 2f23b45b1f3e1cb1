"""Flying to orders: what is set in place of a roll, and the field order that carries it."""
