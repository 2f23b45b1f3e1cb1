"""Dice, questions, the log and pausing: the only door between any game's rules and the outside."""
