"""The tables that never touch the dice: an air force, its names and honours, phrases and map lettering."""

from typing import Annotated, Literal

from msgspec import Struct

from bomber_campaign.charts.schema.columns import About

Measure = Literal[
    "missions",
    "kills",
    "wounds",
    "death",
    "evasions",
    "fires_put_out",
    "runs_on_target",
    "brought_home",
    "stayed_at_controls",
]

_AirForce = Annotated[str, About("The air force that it belongs to.", refers="air force")]


class AirForceRow(Struct, frozen=True):
    """An air force, and its own words."""

    air_force: Annotated[str, About("Its id.", defines="air force")]
    based_on: Annotated[
        str, About("The one that gives whatever it lacks; usaaf is the last resort.", refers="air force")
    ] = ""
    mission: Annotated[str, About("What it calls a mission.")] = ""
    evade: Annotated[str, About("Its verb for evasive action.")] = ""
    evading: Annotated[str, About("The same, under way.")] = ""
    ship: Annotated[str, About("What a crew calls its aircraft.")] = ""


class Medal(Struct, frozen=True):
    """One way to earn a medal. List the highest first, since one feat earns only the highest."""

    air_force: _AirForce
    medal: Annotated[str, About("Its name.")]
    short: Annotated[str, About("Its initials. Rows that share them are one medal.")]
    measure: Annotated[Measure, About("What is counted.")]
    at_least: Annotated[int, About("The count that earns it.", 1, 999)]
    over: Annotated[Literal["mission", "tour"], About("Over a tour, it is earned at every multiple.")]
    citation: Annotated[str, About("Its wording, which may use {count}, {target}, {date} and {deeds}.")]
    ranks: Annotated[Literal["all", "commissioned", "other"], About("Who may be given it.")] = "all"
    again: Annotated[str, About("What a further award is called. Without it, it is given once.")] = ""


class Rank(Struct, frozen=True):
    """A rank, and the promotion from it."""

    air_force: _AirForce
    rank: Annotated[str, About("As it stands before a name, and in stations.csv.")]
    title: Annotated[str, About("In full.")]
    commissioned: Annotated[bool, About("Whether it is an officer's.")] = False
    next_rank: Annotated[str, About("The rank that he is promoted to.")] = ""
    after_missions: Annotated[int, About("The missions that he must have flown by then.", 0, 999)] = 0
    only_role: Annotated[str, About("The one station whose man is so promoted.")] = ""
    instead_of: Annotated[str, About("A rank in stations.csv that this stands for in this air force.")] = ""


class NameRow(Struct, frozen=True):
    """A name for new men and aircraft to be given."""

    air_force: _AirForce
    kind: Annotated[Literal["given", "surname", "town", "aircraft"], About("What it names.")]
    text: Annotated[str, About("The name.")]


class PhraseRow(Struct, frozen=True):
    """A sentence for the log. Where one of yours fits, it is used instead of the game's."""

    kind: Annotated[str, About("The kind of entry, as `fly --json` gives it.")]
    text: Annotated[str, About("The sentence, with slots such as {man} and {target}.")]
    when: Annotated[str, About("Conditions that must all hold, such as `leg=out sea=yes`.")] = ""


class Lettering(Struct, frozen=True):
    """A name on the map. A range's rows, in order, are the spine along which its mountains are drawn."""

    kind: Annotated[Literal["town", "country", "sea", "range"], About("What it names.")]
    name: Annotated[str, About("The name. Give several rows, the best first, to offer other positions.")]
    latitude: Annotated[float, About("Degrees north.", -85, 85)]
    longitude: Annotated[float, About("Degrees east.", -180, 180)]
    size: Annotated[Literal["minor", "major"], About("How large it is lettered.")] = "minor"
    miles_wide: Annotated[int, About("The width of a range.", 15, 150)] = 40
