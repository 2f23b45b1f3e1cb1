"""The best policy. It prices each choice in men, from the loaded charts, and never sees a die to come."""
