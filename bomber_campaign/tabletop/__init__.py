"""Three stand-alone air battles: their rules and computer players. No Qt, no SQLite."""
