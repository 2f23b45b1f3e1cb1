"""The record as prose, for the reports and the screens."""
