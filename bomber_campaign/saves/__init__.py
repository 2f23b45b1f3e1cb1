"""Save files: their formats and migrations, and the player's folders of them."""
