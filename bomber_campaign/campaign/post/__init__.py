"""A mission sent home by post: the return, writing one, and flying it again."""
