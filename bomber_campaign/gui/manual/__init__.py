"""The player's manual, read from the Markdown pages in docs."""
