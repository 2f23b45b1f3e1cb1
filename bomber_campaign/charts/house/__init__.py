"""House rules as tables: options, the moments at which they roll, and the modifiers that they bring."""
