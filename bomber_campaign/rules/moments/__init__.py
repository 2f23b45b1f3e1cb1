"""Where house rules and options join the printed rules: moments, steps, conditions and modifiers."""
