"""Where they go tomorrow, and the favours spent on it."""
