"""The strike photograph. It is drawn from the mission's log, so nothing is stored for it."""

from collections.abc import Iterator, Sequence
from html import escape

from msgspec import Struct

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.charts.assets.resolver import Assets
from bomber_campaign.charts.dice import Chance
from bomber_campaign.english import long_date
from bomber_campaign.narration.lines import LogLine
from bomber_campaign.records.strike import scenery
from bomber_campaign.records.strike.bomb_fall import (
    PHOTOGRAPHED,
    RING_RADIUS,
    Strike,
    bursts,
    polar,
    strike_of,
)
from bomber_campaign.records.strike.scenery import Colour, puff, soft

_BORDER = 10
_PRINT, _STRIP = "#f6f1e1", "#1b1a16"
_TYPED = f'font-family="Courier New" font-weight="bold" font-size="19" fill="{_PRINT}"'
_LONGEST_LINE = 60


class StrikePhotograph(Struct, frozen=True):
    svg: str
    """It may hold a mod's drawing, with its own ids and styles: in a page, use it as an image."""
    caption: str


def strike_photograph(
    mission: MissionRow, log: Sequence[LogLine], night: bool, assets: Assets
) -> StrikePhotograph | None:
    """None if no bombs were dropped on the target."""
    strike = strike_of(mission, log, night)
    if strike.percent is None:
        return None
    view = scenery.ground(scenery.drawing_of(strike, assets)) + "".join(scenery.cloud(strike))
    exposed = scenery.lit(view, _by_photoflash if night else _on_film)
    place = f"{mission.target}, {long_date(mission.date)}"
    result = f"{'On' if strike.on_target else 'Off'} target: {strike.percent}% within 1,000 ft"
    marks = "".join((*(_fires if night else _smoke)(strike), *_plot(), *_frame(place, result)))
    return StrikePhotograph(scenery.picture(*PHOTOGRAPHED, exposed + marks), f"{place}. {result}.")


def _on_film(colour: Colour) -> Colour:
    grey = 0.08 + 0.68 * scenery.brightness(colour) ** 1.9
    return grey * 1.04, grey, grey * 0.9


def _by_photoflash(colour: Colour) -> Colour:
    return tuple(0.42 * part for part in _on_film(colour))


def _smoke(strike: Strike) -> Iterator[str]:
    """The first bombs have had longest to drift."""
    scatter, places = Chance(strike.seed), bursts(strike)
    yield soft("crater", "#14130f", 0.95) + soft("smoke", "#2c2a24", 0.6) + soft("dust", "#fffdf2", 0.95)
    for index, (x, y) in enumerate(places):
        for step in range(1, 7 - 4 * index // len(places)):
            yield puff("smoke", x + 11 * step + scatter.uniform(-5, 5), y - 7 * step, 15 + 4 * step)
    for x, y in places:
        yield puff("crater", x + 3, y + 4, 22)
        for turn in range(0, 360, 72):
            across, down = polar(7, turn + scatter.uniform(0, 50))
            yield puff("dust", x + across, y + down, scatter.uniform(7, 12))


def _fires(strike: Strike) -> Iterator[str]:
    """Each bomb burns in a scatter of incendiaries."""
    scatter, places = Chance(strike.seed), bursts(strike)
    yield soft("glow", "#fff6dc", 0.2) + soft("fire", "#fffdf2", 1)
    yield from (puff("glow", x, y, 46) for x, y in places)
    for x, y in places:
        yield puff("fire", x, y, scatter.uniform(8, 13))
        for _ in range(7):
            across, down = polar(scatter.uniform(6, 19), scatter.uniform(0, 360))
            yield puff("fire", x + across, y + down, scatter.uniform(2, 4))


def _plot() -> Iterator[str]:
    """The interpreter's ring and cross."""
    for ink, weight in ((_STRIP, 5), (_PRINT, 2.5)):
        pen = f'fill="none" stroke="{ink}" stroke-width="{weight}"'
        yield f'<circle r="{RING_RADIUS}" {pen}/><path d="M-18 0H18M0 -18V18" {pen}/>'


def _frame(place: str, result: str) -> Iterator[str]:
    right, bottom = PHOTOGRAPHED
    yield f'<rect x="{-right}" y="{bottom - 66}" width="{2 * right}" height="66" fill="{_STRIP}"/>'
    for words, y in ((place, bottom - 43), (result, bottom - 20)):
        line = "".join(letter if letter.isprintable() else " " for letter in words.upper()[:_LONGEST_LINE])
        yield f'<text x="{24 - right}" y="{y}" {_TYPED}>{escape(line)}</text>'
    edge = f'x="{-right}" y="{-bottom}" width="{2 * right}" height="{2 * bottom}"'
    yield f'<rect {edge} fill="none" stroke="{_PRINT}" stroke-width="{2 * _BORDER}"/>'
