"""What a man did and what befell him, each with where and how, from the stored log."""

from collections.abc import Mapping

from msgspec import Struct

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.charts.schema.table_rows import VERTICAL_CLIMB, VERTICAL_DIVE
from bomber_campaign.english import with_article
from bomber_campaign.files import read_rows
from bomber_campaign.narration.phrases import cause_in_words
from bomber_campaign.narration.terms import Terms
from bomber_campaign.narration.turns_of_phrase import below
from bomber_campaign.paths import RESOURCES
from bomber_campaign.referee.log import Fact
from bomber_campaign.rules.events import traits

_WORDING = {row["kind"]: row for row in read_rows(RESOURCES / "stories" / "deeds.csv")}
KINDS = tuple(_WORDING)
_ENDINGS = ("parachute", "home", "fate")


class DeedRow(Struct, frozen=True):
    mission_id: int
    airman_id: int
    zone: int
    kind: str
    facts: dict[str, Fact]


class Deed(Struct, frozen=True):
    kind: str
    sort: str
    """The `deed` among its kind's traits."""
    title: str
    cause: str
    """In a word or two: the fighter, "Flak" or "Crash". It may be empty."""
    place: str
    sentence: str
    """Without his name or a full stop."""
    clause: str
    """To follow "he"."""
    at_the_end: bool
    """It came with the flight's end, or after."""

    @property
    def is_wound(self) -> bool:
        return self.sort in ("light_wound", "serious_wound")


def describe(row: DeedRow, mission: MissionRow, aircraft_type: str, terms: Terms) -> Deed:
    kind, wording, facts = traits(row.kind), _WORDING[row.kind], row.facts
    place = below(mission, row.zone, str(facts.get("terrain", "")))
    fighter = terms.name("fighter", facts.get("fighter", ""))
    cause, how = _cause(facts, place, terms)
    position = str(facts.get("position", ""))
    words = {
        "place": place,
        "fighter": fighter,
        "a_fighter": with_article(fighter),
        "gun": terms.name("gun", f"{aircraft_type}/{facts.get('gun')}").lower(),
        "position": f"in a {position}" if position in (VERTICAL_CLIMB, VERTICAL_DIVE) else f"at {position}",
        "station": terms.name("station", f"{aircraft_type}/{facts.get('station')}").lower(),
        "how": how,
        "loss": cause_in_words(mission.loss_cause or "crash"),
    }
    title, sentence, clause = (wording[form].format_map(words) for form in ("title", "sentence", "clause"))
    in_the_air = facts.get("cause") not in (None, "crash")
    last = kind.arrival or facts.get("cause") == "crash" or (kind.deed in _ENDINGS and not in_the_air)
    return Deed(row.kind, kind.deed, title, cause, place, sentence, clause, last)


def _cause(facts: Mapping[str, Fact], place: str, terms: Terms) -> tuple[str, str]:
    match facts.get("cause"):
        case None:
            return "", f"over {place}"
        case "crash":
            return "Crash", "in a crash landing"
        case "flak":
            return "Flak", f"by flak over {place}"
        case fighter:
            name = terms.name("fighter", fighter)
            return name, f"by a shell from {with_article(name)} over {place}"
