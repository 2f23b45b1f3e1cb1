"""What hits do to the bomber."""
