"""The pages of a tour's records."""
