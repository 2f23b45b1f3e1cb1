"""What a screen reader says of the lines that have come into a log."""

from collections.abc import Sequence
from heapq import nlargest

from bomber_campaign.english import counted
from bomber_campaign.narration.lines import LogLine

_MOST_SAID = 20
_GRAVITY = {"grave": 5, "great": 4, "bad": 3, "good": 2, "heading": 1}


def news_of(before: Sequence[LogLine], lines: Sequence[LogLine]) -> list[str]:
    pairs = enumerate(zip(before, lines, strict=False))
    same = next((n for n, (old, new) in pairs if old != new), min(len(before), len(lines)))
    if same == len(lines):
        return [f"Back to: {line.text}" for line in lines[-1:]]
    return gist([(line.tone, line.text) for line in lines[same:]])


def gist(lines: Sequence[tuple[str, str]]) -> list[str]:
    """Each is a tone and its words. Of a great many, as after a skip: the gravest and the last, in order."""
    earlier = range(len(lines) - 1)
    gravest = nlargest(_MOST_SAID - 1, earlier, key=lambda n: (_GRAVITY.get(lines[n][0], 0), n))
    said = [words for _, words in (*(lines[n] for n in sorted(gravest)), *lines[-1:])]
    unsaid = len(lines) - len(said)
    return [f"{counted(unsaid, 'lesser line')} left in the log"] * bool(unsaid) + said
