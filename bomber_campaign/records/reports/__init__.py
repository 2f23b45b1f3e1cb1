"""After-action reports, and the roster and missions as data. The same save always gives the same text."""
