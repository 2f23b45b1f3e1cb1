"""The game on the ground between raids: posting men in any tour, and all of the option `airfield`."""
