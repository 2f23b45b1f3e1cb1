"""The mission sheet: a whole mission on one page, on the screen and on paper."""
