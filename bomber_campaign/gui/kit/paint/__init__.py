"""What painted widgets draw with."""
