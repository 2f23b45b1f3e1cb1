"""Every file, column and effect, described from the loader's own definitions.

`python -m bomber_campaign.modding.reference` writes docs/modding-reference.md.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, get_args, get_origin

from msgspec import Struct

from bomber_campaign.charts.checks.chains import MOST_ROLLS_A_SHELL
from bomber_campaign.charts.house import airfield_rows
from bomber_campaign.charts.house.conditions import OF_A_CAMPAIGN, OF_A_FLIGHT, Topic
from bomber_campaign.charts.house.house_rows import MOMENTS, SLOTS
from bomber_campaign.charts.mods import BASE, OPTION_LAYERS, folder_of, stock_tables
from bomber_campaign.charts.reading import limits
from bomber_campaign.charts.reading.table_kinds import CHARTS, TABLES, Table
from bomber_campaign.charts.schema import contracts
from bomber_campaign.charts.schema.columns import Column, columns_of
from bomber_campaign.charts.schema.effects import Number, Verb, usage
from bomber_campaign.charts.schema.table_rows import POSITIONS
from bomber_campaign.english import capital, with_article
from bomber_campaign.modding.shapes import BATTLES, LABEL, blank_of, file_lines, table_at
from bomber_campaign.paths import DOCS

PAGE = DOCS / "modding-reference.md"

_INTRODUCTION = """# Modding reference

Every file, column and effect that the game reads. [Modding](modding.md) is the tutorial, and the tabletop
battles' files are under [their own heading](#tabletop-battles). This page is written by
`python -m bomber_campaign.modding.reference`; do not edit it."""


def hint(path: str, column: str, cells: dict[str, str]) -> str:
    """What belongs in one cell of a file, given the other `cells` of its row."""
    table, in_battle = table_at(path), folder_of(path) in BATTLES
    if column == "effect" and table.file in ("", "failures") and not in_battle:
        contract = contracts.FAILURE if table.file else _contract_of(cells.get("chart", ""), cells[column])
        verbs = ", ".join(_usage(name, verb) for name, verb in contract.verbs.items())
        return f"{'Effects, joined by “then”' if contract.sequence else 'One of'}: {verbs}"
    name = cells.get("setting", "") if table.holds_settings else column
    found = next((each for each in columns_of(table.record) if each.name == name), None)
    return f"{name}: {_meaning(table, found)} Takes {_takes(found)}." if found else ""


def _contract_of(chart_id: str, effect: str) -> contracts.Contract:
    named = contracts.ALL.get(chart_id) or contracts.ALL.get(chart_id.partition(".")[0])
    return named or (contracts.TARGET if effect.startswith("target") else contracts.DAMAGE)


def reference() -> str:
    parts = [
        _INTRODUCTION,
        "## Limits",
        _limits(),
        "## Dice charts",
        "Any CSV file that is not named for a table below. A chart replaces, whole, the one with its id. "
        "With a column `aircraft`, its rows are only for that type and those based on it; so too in "
        f"{_words(f'{each.file}.csv' for each in TABLES if each.by_aircraft)}.",
        _columns(CHARTS),
        "## Tables",
        *(part for table in (LABEL, *TABLES) for part in _describe(table)),
        f"The positions are {_words(POSITIONS)}.",
        *_moments_and_conditions(),
        "## Effects",
        *_effects(),
        "## Tabletop battles",
        "[Battles](battles.md#modding) says how these files are layered, and lists their charts' effects.",
        *(
            part
            for folder, tables in BATTLES.items()
            for table in tables
            for part in _describe_in(folder, table)
        ),
    ]
    return "\n\n".join(parts) + "\n"


def _limits() -> str:
    rows = [
        ("One file", f"{limits.MOST_FILE_BYTES // limits.MEGABYTE} MB, and {limits.MOST_ROWS:,} rows"),
        ("One cell", f"{limits.MOST_CELL_LENGTH:,} characters"),
        ("A mod's tables, unpacked", f"{limits.MOST_MOD_BYTES // limits.MEGABYTE} MB"),
        (
            "A drawing (`.svg`)",
            f"{limits.MOST_DRAWING_BYTES / limits.MEGABYTE:g} MB, and {limits.MOST_DRAWING_SHAPES:,} shapes",
        ),
        (
            "A picture (`.png`)",
            f"{limits.MOST_PICTURE_BYTES // limits.MEGABYTE} MB, {limits.MOST_PICTURE_SIDE:,} pixels square",
        ),
        (
            "A sound (`.wav`)",
            f"{limits.MOST_SOUND_BYTES // limits.MEGABYTE} MB, and {limits.MOST_SOUND_SECONDS} seconds",
        ),
        ("A mod's drawings, pictures and sounds", f"{limits.MOST_ASSET_BYTES // limits.MEGABYTE} MB"),
        ("Rows of lettering on a map", str(limits.MOST_LETTERING)),
        ("Between two points of a range", f"{limits.MOST_RANGE_LEG_MILES} miles"),
        ("A map's own ranges, together", f"{limits.MOST_RANGE_MILES:,} miles"),
        ("Files and folders in a mod", f"{limits.MOST_FILES:,}"),
        ("Effects that one shell can lead to", str(MOST_ROLLS_A_SHELL)),
    ]
    return _table(("What", "At most"), rows)


def _describe(table: Table) -> list[str]:
    if table.holds_settings:
        layering = "It has the columns `setting` and `value`; give only the settings that you change."
    elif table.key:
        layering = f"Your rows replace those with the same {' and '.join(f'`{k}`' for k in table.key)}."
    else:
        layering = "Your file replaces the whole table."
    return [f"### {table.file}.csv", f"{_summary(table.record)} {layering}", _columns(table)]


def _summary(record: type[Struct]) -> str:
    return capital(" ".join((record.__doc__ or "").split()).split(".csv: ")[-1])


def _columns(table: Table) -> str:
    rows = [
        (
            f"`{each.name}`",
            _meaning(table, each),
            _takes(each),
            "not allowed" if each.required else blank_of(each),
        )
        for each in columns_of(table.record)
    ]
    return _table(("Setting" if table.holds_settings else "Column", "Meaning", "Takes", "If blank"), rows)


def _meaning(table: Table, column: Column) -> str:
    """The stock files of settings say what each one means, where a modder will see it."""
    if column.about.meaning:
        return column.about.meaning
    path = f"{BASE}/{table.file}.csv"
    path = (
        path if path in stock_tables().files else f"{OPTION_LAYERS}{airfield_rows.AIRFIELD}/{table.file}.csv"
    )
    lines = file_lines(path, stock_tables().files[path])
    return next((line.get("meaning") for line in lines if line.get("setting") == column.name), "")


def _takes(column: Column) -> str:
    about = column.about
    if column.type is bool:
        return "yes or no"
    if column.type in (int, float):
        return f"a {'whole ' if column.type is int else ''}number from {about.low:g} to {about.high:g}"
    if get_origin(column.type) is Literal:
        return ", ".join(get_args(column.type))
    return with_article(about.refers) if about.refers else "text"


def _moments_and_conditions() -> list[str]:
    moments = [(f"`{name}`", each.meaning, each.skipping) for name, each in MOMENTS.items()]
    grounded = _words(name for name, each in MOMENTS.items() if not each.aloft)
    return [
        "## Moments",
        "In the order in which they come. Each takes the effects of a damage chart, but for "
        f"{grounded}, which take only {_words(contracts.ON_THE_GROUND)}.",
        _table(("Moment", "When", "After `skip`"), moments),
        f"A `sentence` may name {_words(f'{{{slot}}}' for slot in SLOTS)}.",
        "## Conditions",
        "Write them with spaces between, as in `zone=2-4 leg=out date<1943-04`. `|` means or, `!=` means "
        "not, and `_` stands for a space in a name. A number or a date also takes `<`, `<=`, `>` and `>=`.",
        _topics(OF_A_FLIGHT),
        "An option's `offered` asks about the campaign instead:",
        _topics(OF_A_CAMPAIGN),
    ]


def _topics(topics: dict[str, Topic]) -> str:
    rows = [
        (f"`{name}`", each.meaning, each.takes if isinstance(each.takes, str) else ", ".join(each.takes))
        for name, each in topics.items()
    ]
    return _table(("Condition", "Asks about", "Takes"), rows)


def _own_verbs(contract: contracts.Contract) -> dict[str, Verb]:
    """Without those that the damage charts' table has described."""
    shared = contracts.DAMAGE.verbs if contract.sequence else {}
    return {name: verb for name, verb in contract.verbs.items() if name not in shared}


def _effects() -> list[str]:
    others = {"Target charts": contracts.TARGET, "The `calendar_chart`": contracts.CALENDAR, **contracts.ALL}
    verbs = {
        (name, verb.meaning): verb for each in others.values() for name, verb in _own_verbs(each).items()
    }
    return [
        "### Damage charts",
        "Those that `sections.csv` names, and their follow-ups. Join several effects with `then`.",
        _verbs(contracts.DAMAGE),
        "### failures.csv, column effect",
        _verbs(contracts.FAILURE),
        _table(("Fault", "Meaning"), ((f"`{name}`", text) for name, text in contracts.FAULTS.items())),
        "### The airfield's tables",
        "They go in [`options/airfield/`](modding.md#change-the-airfield). Join effects with `then`.",
        _airfield_verbs(),
        "### Other charts",
        "A row has one effect. Any row may say `roll CHART`, and that follow-up takes the same effects.",
        _table(("Chart", "Purpose", "Effects", "Cases"), (_chart(*item) for item in others.items())),
        _table(("Effect", "Meaning"), ((f"`{name}`", meaning) for name, meaning in verbs)),
    ]


def _airfield_verbs() -> str:
    takers: dict[tuple[str, str], list[str]] = {}
    for table, contract in airfield_rows.CONTRACTS.items():
        for name, verb in contract.verbs.items():
            takers.setdefault((f"`{_usage(name, verb)}`", verb.meaning), []).append(table)
    return _table(
        ("Effect", "Meaning", "In"), ((*verb, ", ".join(tables)) for verb, tables in takers.items())
    )


def _chart(chart_id: str, contract: contracts.Contract) -> tuple[str, ...]:
    effects = _words(_usage(name, verb) for name, verb in _own_verbs(contract).items() if name != "roll")
    cases = ", ".join(contract.cases) if contract.cases else "named by other tables"
    return chart_id, contract.purpose, effects, cases


def _verbs(contract: contracts.Contract) -> str:
    rows = [(f"`{_usage(name, verb)}`", verb.meaning, verb.needs) for name, verb in contract.verbs.items()]
    return _table(("Effect", "Meaning", "Needs first"), rows)


def _usage(name: str, verb: Verb) -> str:
    text = usage(name, verb.arguments)
    for number in (each for each in verb.arguments if isinstance(each, Number)):
        text = text.replace("NUMBER", f"{number.low}..{number.high}", 1)
    return text


def _describe_in(folder: str, table: Table) -> tuple[str, str]:
    return f"### {folder}/{table.file}.csv", _columns(table)


def _words(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(_escaped(cell) for cell in line)} |" for line in lines)


def _escaped(cell: str) -> str:
    return cell.replace("|", "\\|")


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
