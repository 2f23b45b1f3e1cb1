"""Land that the Allies may have taken by now."""

from msgspec.structs import replace

from bomber_campaign.charts.schema.contracts import one_word
from bomber_campaign.charts.schema.table_rows import Terrain
from bomber_campaign.referee.referee import Referee
from bomber_campaign.rules.combat import flak
from bomber_campaign.rules.ending import survivors
from bomber_campaign.rules.events import declare
from bomber_campaign.rules.moments.amendments import comes_up
from bomber_campaign.rules.moments.answering import Concerning
from bomber_campaign.rules.moments.marks import mark, marked
from bomber_campaign.rules.moments.steps import OptionalRule, Step
from bomber_campaign.rules.state import Flight

RULE = OptionalRule(
    __name__, {"G-11.held": one_word("Who holds the land below", "allied", "enemy", cases=())}
)

GROUND_HELD = declare("ground_held", "flight", "plain", told=True)


def _is_allied(flight: Flight, referee: Referee, terrain: Terrain) -> bool:
    row = comes_up(flight, referee, "G-11.held", Concerning(terrain=terrain.terrain))
    if row:
        referee.tell(GROUND_HELD, terrain=terrain.terrain, held=row.word)
    return row is not None and row.word == "allied"


@RULE.instead_of(flak.light_flak)
def _only_the_enemys(usual: Step[[Referee, int], None], flight: Flight, referee: Referee, rolls: int) -> None:
    land = next(each for each in flight.here.terrains if each.kind == "land" and not each.friendly)
    if not _is_allied(flight, referee, land):
        usual(flight, referee, rolls)


@RULE.instead_of(survivors.as_now_held)
def _once_for_all(
    usual: Step[[Referee, Terrain], Terrain], flight: Flight, referee: Referee, terrain: Terrain
) -> Terrain:
    if not marked(flight, "ground_known"):
        mark(flight, "ground_known", int(_is_allied(flight, referee, terrain)))
    known = marked(flight, "ground_known")
    return replace(terrain, friendly=True) if known and known.number else terrain
