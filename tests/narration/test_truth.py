"""The log never contradicts the state, and never wears a sentence out.

The claims are read from the finished English and judged from the flight, with no use of the phrases' own
conditions. For a wider search: python -m tests.narration.test_truth 4000
"""

import re
import sys
from collections import Counter, namedtuple
from random import Random

import pytest

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.autopilot.script import Script, fly_script
from bomber_campaign.campaign.recruits import new_crew
from bomber_campaign.charts.dice import Chance
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.narration.narrator import Narrator
from bomber_campaign.narration.phrases import phrase_book
from bomber_campaign.rules.flight.briefing import Experience, find_target, new_flight
from tests.missions.test_errata import flown
from tests.rules.flying import read_dice
from tests.rules.random_policy import RandomPolicy

THEATRES = ("eighth", "b17g", "foggia", "lancaster")
OPTIONS = ("random_events", "spray_fire", "pilot_quality", "front_turret")
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4}


class Moment(namedtuple("Moment", "flight line earlier said")):
    def after(self, *kinds, here=False):
        return any(old.kind in kinds and (not here or old.zone == self.line.zone) for old in self.earlier)

    def sound(self, *words):
        return not any(word in part for part in self.flight.failed for word in words)

    @property
    def man(self):
        return self.flight.crew[self.line.facts["man"]]

    @property
    def fighter(self):
        return next((f for f in self.flight.wave.fighters if f.number == self.line.facts["number"]), None)

    @property
    def wing(self):
        return self.line.facts["section"].removesuffix("_wing")

    @property
    def engine_runs(self):
        hit = [old for old in self.earlier if old.kind == "engine_hit"][-1]
        return hit.facts["engine"] not in self.flight.engines.stopped

    @property
    def holed(self):
        return self.after("shell_strikes", "walking_hit", "burst_inside", "glancing_shell")

    @property
    def last_cover(self):
        levels = ("cover_none", "cover_poor", "cover_fair", "cover_good")
        return ["cover_none", *(old.kind for old in self.earlier if old.kind in levels)][-1]


CLAIMS = {
    "doors are holed, but will still work": lambda m: m.sound("bomb_doors"),
    "jammed doors|doors will not open": lambda m: not m.sound("bomb_doors"),
    "never misses a beat|engine loses power|begins to scream|Oil spreads": lambda m: m.engine_runs,
    "hole in a stopped engine|stopped already": lambda m: not m.engine_runs,
    "flap is holed, but will work": lambda m: m.sound(f"{m.wing}_flap", "flap_controls"),
    "still answers": lambda m: m.sound(f"{m.wing}_aileron", "aileron_controls", "cables"),
    "wheel kicks": lambda m: m.sound("aileron", "cables"),
    "kicks the rudder|pedals jump": lambda m: m.sound("rudder"),
    "and still works": lambda m: m.line.facts["gun"] not in [*m.flight.failed, *m.flight.jammed],
    "Fighter, astern|Corkscrew, go|calls it": lambda m: m.sound("intercom"),
    "hiss from the oxygen": lambda m: m.sound("oxygen_system"),
    "wheels touch": lambda m: m.sound("landing_gear"),
    "on her belly": lambda m: not m.sound("landing_gear"),
    "board tank seals": lambda m: m.line.facts["tank"] not in m.flight.fuel.leaking,
    "still leaks": lambda m: m.line.facts["tank"] in m.flight.fuel.leaking,
    "Only holes in|No harm is done|and that is all|and no worse": lambda m: (
        m.flight.shells[m.line.facts["section"]] == 1
    ),
    "without a scratch": lambda m: not m.holed,
    "holes and all": lambda m: m.holed,
    "noticed us yet": lambda m: not m.after("wave", "no_attackers", "target_flak", "light_flak"),
    "No fighters? (find|come)|sky stays empty|no fighter finds|Nothing stirs": lambda m: (
        not m.after("wave", "tame_boar", "wild_boar", here=True)
    ),
    "guns below are silent|Not a light shows|Only the drone": lambda m: (
        not m.after("light_flak", "target_flak", here=True)
    ),
    "contrails": lambda m: not m.flight.low or "Friendly" in m.line.text,
    "other bombers’ guns": lambda m: m.flight.formation == "in",
    "escort turns back|waggle their wings": lambda m: m.last_cover != "cover_none",
    "right on time|missed the rendezvous": lambda m: m.last_cover == "cover_none",
    r"(\w+) stopped engines": lambda m: NUMBERS[m.said[1]] == len(m.flight.engines.stopped),
    r"That leaves (\w+)": lambda m: NUMBERS[m.said[1]] == 4 - len(m.flight.engines.stopped),
    "failed navigation": lambda m: m.flight.lost_here,
    "on three engines": lambda m: len(m.flight.engines.stopped) == 1 and m.flight.bombs == "aboard",
    "stopped and feathered|feathers it": lambda m: m.line.facts["engine"] not in m.flight.engines.windmilling,
    "blows apart|over and falls|down burning|sheds a wing|in flames|canopy flies|falls burn": lambda m: (
        m.line.roll.result == "Destroyed"
    ),
    "hits add up|they add up": lambda m: m.line.roll.result.startswith("Damaged"),
    "presses on|keeps coming|comes on|not stop him|last pass|One more burst": lambda m: (
        m.fighter and m.flight.wave.step == "guns"
    ),
    "Damaged as he is|we hit|The damaged": lambda m: m.fighter.light_hits or m.fighter.heavy_hits,
    "They slip past|on them|seen them|They come in|They form up": lambda m: len(m.flight.wave.fighters) > 1,
    "Hurt as he is|bleeding|, wounded,": lambda m: m.man.wounds,
    "frozen fingers|hardly feel": lambda m: m.man.frostbitten,
    "his first[.]|first kill": lambda m: m.man.earlier_kills + m.man.kills == 1,
    "last trip of his tour": lambda m: m.man.missions + 1 == m.flight.tour_length,
    "fit for the next one": lambda m: not m.man.frostbitten and m.man.missions + 1 < m.flight.tour_length,
    "empty bomb racks": lambda m: m.flight.bombs != "aboard",
    "among the bombs|bombs do not go off": lambda m: m.flight.bombs == "aboard",
    "run was off target": lambda m: m.after("off_target", "run_spoiled"),
    "never bombed": lambda m: m.flight.bomb_percent is None,
    "Daylight|sun glints": lambda m: m.flight.theatre.id != "lancaster",
    "Black water|sea slides": lambda m: not m.flight.here.land,
    "gunners (search|quarter|look|are looking|can only)": lambda m: not m.flight.lightened,
}
_CLAIMS = [(re.compile(words), holds) for words, holds in CLAIMS.items()]


def narrated(theatre, seed, dice="", target=None, policy=None):
    """A mission's log, with each line's claims checked as it is told."""
    tables, random, log = load_theatre(theatre), Random(seed), []
    crew = {man.role: man for man in new_crew(tables, Chance(str(seed)))}
    records = {role: Experience(random.choice((0, 12, 24)), random.choice((0, 4))) for role in crew}
    flight = new_flight(
        tables,
        random.randint(1, 25),
        options=OPTIONS,
        target=target and find_target(tables, target),
        experience=records,
    )
    narrator = Narrator(crew, "Lady Luck", str(seed))

    def heard(entry):
        line = narrator.tell(entry, flight, 0, len(log), log)
        for words, holds in _CLAIMS:
            if said := words.search(line.text):
                assert holds(Moment(flight, line, log, said)), f"{theatre} {seed}: {line.text}"
        if line.kind == "kill" and line.roll.result != "Destroyed":
            assert "add up" in line.text
        log.append(line)

    policy = policy or (RandomPolicy(seed) if seed % 2 else Plain())
    fly_script(flight, Script(read_dice(dice), {}), policy, Chance(str(seed)), heard)
    return log


def worn_out(log):
    said = Counter(each for line in log for each in re.findall(r"\S.*?(?:[.!?]”?(?= |$)|$)", line.text))
    return {sentence: times for sentence, times in said.items() if times > 3 and len(sentence.split()) > 6}


def random_mission(seed):
    """One in three meets all the fighters there are, so that dead parts are hit again."""
    return narrated(THEATRES[seed // 2 % 4], seed, "" if seed % 3 else "B-1 6, B-2 6, M-3 5")


@pytest.mark.parametrize("first", range(0, 48, 12))
def test_random_missions_say_only_what_is_true_and_repeat_nothing_long(first):
    for seed in range(first, first + 12):
        assert not worn_out(random_mission(seed))


HARMLESS = "B-1 6, B-2 6, O-2 6, O-3 4, P-1 7, P-2 7, P-3 7, P-4 7, P-5 7, P-6 6, BL-1 7, M-2 1, M-1 1"


@pytest.mark.parametrize(
    ("theatre", "dice"),
    [("b17g", ""), ("b17g", "B-3 11, M-3 6, B-4 7, B-5 7, B-6 7, M-4 1"), ("lancaster", "M-3 6")],
)
def test_the_longest_missions_repeat_nothing_long(theatre, dice):
    log = narrated(theatre, 1, f"{HARMLESS}, {dice}", "Berlin", Plain())
    assert log[-1].kind.startswith("result") and len(log) > 400
    assert not worn_out(log)


def test_every_claim_is_about_something_that_the_log_can_say():
    texts = [phrase.text for phrases in phrase_book("log").kinds.values() for phrase in phrases]
    texts += ["two stopped engines", "failed navigation", "on three engines", "inboard tank seals"]
    assert [words.pattern for words, _ in _CLAIMS if not any(map(words.search, texts))] == []


def test_dead_parts_are_never_said_to_work():
    log = flown("text_dead_parts_still_work")
    assert not re.search("still work|misses a beat|will work", log)
    assert all(words in log for words in ("jammed doors", "a stopped engine", "only holes the flap"))


def test_a_straggler_that_has_been_attacked_has_been_noticed():
    assert "noticed" not in flown("text_nobody_noticed")


if __name__ == "__main__":
    for number in range(int(sys.argv[1])):
        assert not (found := worn_out(random_mission(number))), (number, found)
