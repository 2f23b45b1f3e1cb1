"""From the merged rows to a campaign's charts, aircraft, routes and calendar."""
