"""The battles' figures, in words."""

from fractions import Fraction


def arc_in_words(start: int, end: int) -> str:
    if end - start >= 360:
        return "all round"
    middle = (start + (end - start) % 360 / 2) % 360
    return {0: "ahead", 180: "astern"}.get(round(middle), f"from {start}° to {end}°")


def points_in_words(points: Fraction) -> str:
    """Scores are kept exactly, but a shared kill is shown to one decimal place."""
    return (str(points) if points.denominator == 1 else f"{float(points):.1f}").replace("-", "−")
