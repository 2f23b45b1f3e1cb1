"""Mods made by changing the stock tables at random, as a careless or daring modder might."""

import csv
import io
from functools import cache
from random import Random

from bomber_campaign.autopilot.script import Script, fly_script
from bomber_campaign.campaign.raid import route_of
from bomber_campaign.campaign.recruits import new_bomber, new_crew
from bomber_campaign.charts.house.choosing import options_for
from bomber_campaign.charts.mods import Mod, stock_tables
from bomber_campaign.charts.reading.table_kinds import table_of
from bomber_campaign.charts.schema.columns import columns_of
from bomber_campaign.narration.lines import explain
from bomber_campaign.narration.narrator import Narrator
from bomber_campaign.rules.flight.briefing import new_flight, tour_length
from bomber_campaign.saves.snapshot import take_snapshot
from tests.rules.random_policy import RandomPolicy

ODD_TEXT = ("", "0", "none", "{man}", "<b>Zoë</b> & Co", "x", "Me 1", "#NAME?", "02-Mar", "-1", "999")


@cache
def _stock(folder):
    files = {path: data for path, data in stock_tables().files.items() if path.startswith(f"{folder}/")}
    return {path: list(csv.reader(io.StringIO(data.decode()))) for path, data in files.items()}


def mutant(random, theatre_id):
    """A few changes to a few of the campaign's files, laid over it in its own folder."""
    own = {path.partition("/")[2]: rows for path, rows in _stock(theatre_id).items()}
    base = {path.partition("/")[2]: rows for path, rows in _stock("base").items()}
    files = {}
    for _ in range(random.randint(1, 3)):
        name = random.choice([*base, *own, *(name for name in base if name[0].islower())])
        folder = theatre_id if name in own and (name not in base or random.random() < 0.7) else "base"
        rows = files.setdefault(f"{folder}/{name}", [list(row) for row in _stock(folder)[f"{folder}/{name}"]])
        for _ in range(random.choice((1, 1, 2, 6))):
            if len(rows) > 1:
                random.choice(_CHANGES)(random, rows, name)
    return Mod("mutant", {path: _as_csv(rows) for path, rows in files.items()})


def _as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _cell(random, rows):
    """Effects and values are picked most often, since a change there most often passes."""
    likely = [at for at, name in enumerate(rows[0]) if name in ("effect", "value")]
    column = likely[0] if likely and random.random() < 0.8 else random.randrange(len(rows[0]))
    return random.choice(rows[1:]), column


def _borrow(random, rows, name):
    row, column = _cell(random, rows)
    row[column] = random.choice(rows[1:])[column]


def _borrow_from_afar(random, rows, name):
    row, column = _cell(random, rows)
    tables = [each for folder in ("base", "lancaster", "foggia") for each in _stock(folder).values()]
    donor = random.choice([each for each in tables if rows[0][column] in each[0]] or [rows])
    row[column] = random.choice(donor[1:])[donor[0].index(rows[0][column])]


def _flood(random, rows, name):
    """One row's value down much of the column, so that the rare becomes common."""
    source, column = _cell(random, rows)
    for row in rows[1:]:
        if row[0] == source[0] and random.random() < 0.8:
            row[column] = source[column]


def _chain(random, rows, name):
    row, column = _cell(random, rows)
    row[column] += f" then {random.choice(rows[1:])[column]}"


def _to_a_limit(random, rows, name):
    table = table_of(name)
    for column in columns_of(table.record):
        if column.type in (int, float, bool) and column.name not in ("min", "max", "zone", "roll"):
            ends = ("yes", "no") if column.type is bool else (column.about.low, column.about.high)
            row = random.choice(rows[1:])
            if table.holds_settings and random.random() < 0.15:
                rows[1:] = [each for each in rows[1:] if each[0] != column.name]
                rows.append([column.name, str(random.choice(ends)), ""][: len(rows[0])])
            elif column.name in rows[0]:
                row[rows[0].index(column.name)] = str(random.choice(ends))


def _renumber(random, rows, name):
    row, column = _cell(random, rows)
    words = [str(random.choice((0, 1, 2, 9, 20))) if word.isdigit() else word for word in row[column].split()]
    row[column] = " ".join(words)


def _garble(random, rows, name):
    row, column = _cell(random, rows)
    row[column] = random.choice((*ODD_TEXT, row[column].upper(), row[column][:-1]))


def _add_a_row(random, rows, name):
    row = list(random.choice(rows[1:]))
    row[random.randrange(2)] += random.choice(("", " Two"))
    rows.append(row)


def _drop_a_row(random, rows, name):
    del rows[random.randrange(1, len(rows))]


_CHANGES = (
    *(_borrow, _flood, _to_a_limit) * 2,
    *(_borrow_from_afar, _chain, _renumber, _garble, _add_a_row, _drop_a_row),
)


def fly_at_random(theatre, seed, optional=0.6):
    """One mission of random legal play, with every log sentence written. Returns the flight."""
    random = Random(seed)
    options = [option.option for option in options_for(theatre) if random.random() < optional]
    aircraft = random.choice(list(theatre.aircraft))
    number = random.randint(1, tour_length(theatre, options))
    flight = new_flight(theatre, number, options=options, aircraft=aircraft)
    crew = {man.role: man for man in new_crew(theatre, random, aircraft)}
    narrator = Narrator(crew, new_bomber(theatre, random).name, str(seed))

    def heard(entry):
        line = narrator.tell(entry, flight, 0, 0, [])
        assert line.text
        assert entry.roll is None or explain(line)

    fly_script(flight, Script(), RandomPolicy(seed), random, heard)
    assert take_snapshot(flight) and route_of(flight)
    return flight
