"""What each table's columns, and each chart's effects, may be."""
