"""A group that flies by post: its returns collated, its reports, and its standings."""
