"""What is mended tonight, and which ship they take."""
