"""A group by post: field orders, the returns to them, and the standings."""
