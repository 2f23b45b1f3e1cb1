"""Fighters, guns and flak."""
