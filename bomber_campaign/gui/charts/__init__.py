"""The chart browser, which answers "why?" for any roll."""
