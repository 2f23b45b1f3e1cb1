"""Small mods, and a campaign as plain data so that two loads can be compared."""

from bomber_campaign.charts.chart import Chart, Row
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod, stock_tables
from bomber_campaign.modding.checking import check_mods

HEADER = "chart,dice,min,max,result,effect\n"


def mod_of(files, name="winter"):
    return Mod(
        name, {path: text if isinstance(text, bytes) else text.encode() for path, text in files.items()}
    )


def stock(path):
    return stock_tables().files[path].decode().replace("\r\n", "\n")


def edited(path, *swaps):
    """One stock file, with each old text swapped for the new text after it."""
    text = stock(path)
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return {path: text}


def reports(files):
    return [str(problem) for problem in check_mods([mod_of(files)])]


def loaded(files, theatre_id="eighth"):
    return load_theatre(theatre_id, [mod_of(files)])


def plain(value):
    if isinstance(value, Chart):
        return value.id, value.case, value.dice.name, [plain(row) for row in value.rows]
    if isinstance(value, Row):
        return value.low, value.high, value.result, value.effects
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, frozenset):
        return sorted(value)
    # A mod that gives the day bombers' rows again has thereby offered them.
    whence = ("modded", "types")
    return (
        plain({k: v for k, v in vars(value).items() if k not in whence})
        if hasattr(value, "__dict__")
        else value
    )
