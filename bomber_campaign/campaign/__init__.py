"""What lasts from one mission to the next, as plain data and plain rules. No Qt and no SQL."""
