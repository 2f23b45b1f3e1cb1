"""What a man did and what befell him, each with where and how, from the stored log."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.english import with_article
from bomber_campaign.narration.phrases import cause_in_words
from bomber_campaign.narration.terms import Terms
from bomber_campaign.narration.turns_of_phrase import below
from bomber_campaign.referee.log import Fact

Sort = Literal[
    "kill",
    "ace",
    "light_wound",
    "serious_wound",
    "frostbite",
    "feat",
    "bombs",
    "station",
    "parachute",
    "home",
    "fate",
]

# By the kind of log entry: its sort, its title, and the sentence for the man's record.
_DEEDS: dict[str, tuple[Sort, str, str]] = {
    "kill": ("kill", "{fighter}", "Shot down {a_fighter} from the {gun} over {place}, {position}"),
    "becomes_ace": ("ace", "An ace", "Became an ace over {place}"),
    "light_wound": ("light_wound", "Light wound", "Lightly wounded {how}"),
    "second_wound": ("light_wound", "Second wound", "Wounded again {how}"),
    "serious_wound": ("serious_wound", "Serious wound", "Seriously wounded {how}"),
    "frostbite": ("frostbite", "Frostbite", "Frostbitten over {place}"),
    "fire_out": ("feat", "Fought a fire", "Put out a fire over {place}"),
    "takes_controls": ("feat", "Took over", "Took the controls over {place}"),
    "ditches_well": ("feat", "Ditched", "Set the aircraft down on the sea in one piece"),
    "man_moves": ("station", "Moved", "Took the {station}’s station over {place}"),
    "moves_to_oxygen": ("station", "Moved", "Went to the {station}’s station for oxygen over {place}"),
    "on_target": ("bombs", "On target", "Put the bombs on the target at {place}"),
    "parachute_opens": ("parachute", "Bailed out", "Bailed out over {place}"),
    "evaded": ("home", "Evaded", "Evaded capture and made his way home"),
    "rescued": ("home", "Rescued", "Picked up from the sea"),
    "killed": ("fate", "Killed", "Killed {how}"),
    "killed_while_down": ("fate", "Killed", "Killed, when already badly wounded, {how}"),
    "killed_aboard": ("fate", "Killed", "Killed with the aircraft over {place}: {loss}"),
    "crushed": ("fate", "Killed", "Killed in his turret in a belly landing"),
    "cannot_jump": ("fate", "Killed", "Could not get out when the crew bailed out over {place}"),
    "killed_jumping": ("fate", "Killed", "Killed in bailing out over {place}"),
    "goes_down_with_it": ("fate", "Killed", "Went down with the aircraft over {place}"),
    "stays_at_controls": ("fate", "Killed", "Stayed at the controls over {place} while the others jumped"),
    "exposure": ("fate", "Killed", "Died of cold in the mountains"),
    "lost_at_sea": ("fate", "Lost at sea", "Came down in the sea and was never found"),
    "lost_unheard": ("fate", "Lost at sea", "Came down in the sea with no distress call sent"),
    "died_of_wounds": ("fate", "Died of wounds", "Died of his wounds"),
    "captured": ("fate", "Captured", "Taken prisoner after coming down over {place}"),
    "rescued_by_enemy": ("fate", "Captured", "Pulled from the sea by the enemy and taken prisoner"),
    "invalided": ("fate", "Invalided", "Invalided home with his wounds"),
    "invalided_by_frostbite": ("fate", "Invalided", "Invalided home with frostbite"),
    "tour_complete": ("fate", "Home", "Finished his tour and went home"),
}
KINDS = tuple(_DEEDS)


class DeedRow(Struct, frozen=True):
    mission_id: int
    airman_id: int
    zone: int
    kind: str
    facts: dict[str, Fact]


class Deed(Struct, frozen=True):
    kind: str
    sort: Sort
    title: str
    cause: str
    """In a word or two: the fighter, "Flak" or "Crash". It may be empty."""
    place: str
    sentence: str
    """Without his name or a full stop."""

    @property
    def is_wound(self) -> bool:
        return self.sort in ("light_wound", "serious_wound")


def describe(row: DeedRow, mission: MissionRow, aircraft_type: str, terms: Terms) -> Deed:
    sort, title, sentence = _DEEDS[row.kind]
    facts, place = row.facts, below(mission, row.zone)
    fighter = terms.name("fighter", facts.get("fighter", ""))
    cause, how = _cause(facts, place, terms)
    position = str(facts.get("position", ""))
    words = {
        "place": place,
        "fighter": fighter,
        "a_fighter": with_article(fighter),
        "gun": terms.name("gun", f"{aircraft_type}/{facts.get('gun')}").lower(),
        "position": f"in a {position}" if position.startswith("vertical") else f"at {position}",
        "station": terms.name("station", f"{aircraft_type}/{facts.get('station')}").lower(),
        "how": how,
        "loss": cause_in_words(mission.loss_cause or "crash"),
    }
    return Deed(row.kind, sort, title.format_map(words), cause, place, sentence.format_map(words))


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
