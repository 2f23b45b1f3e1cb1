"""The screens of the three tabletop battles."""
