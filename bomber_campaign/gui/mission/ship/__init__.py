"""The bomber with its damage, and the crew with their wounds and ammunition."""
