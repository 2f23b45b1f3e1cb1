"""The desktop game. Everything that imports Qt Widgets lives here."""
