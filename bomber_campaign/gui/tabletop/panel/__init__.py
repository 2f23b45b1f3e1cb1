"""The panel beside a battle's board."""
