"""What the game sounds like. It follows the log, and never touches the dice."""
