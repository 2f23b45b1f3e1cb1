"""The formation view."""
