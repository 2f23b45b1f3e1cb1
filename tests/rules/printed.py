"""Read a chart written as the rule book writes it: "1-2 poor; 3, 5 fair"."""

import re


def printed(text):
    """The result for each roll that the text lists."""
    results = {}
    for row in " ".join(text.split()).split("; "):
        rolls, result = re.fullmatch(r"((?:-?\d+(?:-\d+)?(?:, )?)+) (.+)", row).groups()
        for span in rolls.split(", "):
            low, high = re.fullmatch(r"(-?\d+)(?:-(\d+))?", span).groups()
            results |= dict.fromkeys(range(int(low), int(high or low) + 1), result)
    return results
