"""What a screen reader says of the lines that have come into a log."""

from collections.abc import Sequence
from heapq import nlargest

from bomber_campaign.english import counted
from bomber_campaign.narration.lines import LogLine

_MOST_SAID = 20
_GRAVITY = {"grave": 5, "great": 4, "bad": 3, "good": 2, "heading": 1}


def news_of(before: Sequence[LogLine], lines: Sequence[LogLine]) -> list[str]:
    """Every new line; but of a great many, as after a skip, the last and the gravest, in their order."""
    pairs = enumerate(zip(before, lines, strict=False))
    same = next((n for n, (old, new) in pairs if old != new), min(len(before), len(lines)))
    if same == len(lines):
        return [f"Back to: {line.text}" for line in lines[-1:]]
    *earlier, last = range(same, len(lines))
    gravest = nlargest(_MOST_SAID - 1, earlier, key=lambda n: (_GRAVITY.get(lines[n].tone, 0), n))
    said = [lines[n].text for n in (*sorted(gravest), last)]
    unsaid = len(earlier) - len(gravest)
    return [f"{counted(unsaid, 'lesser line')} left in the log"] * bool(unsaid) + said
