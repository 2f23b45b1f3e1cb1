"""The target from above: under the bombsight, and in the strike photograph."""
