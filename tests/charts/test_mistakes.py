"""Each mistake is reported once, with its place, its cause and the nearest valid name."""

import pytest

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.problems import BadTables

from .making import HEADER, edited, loaded, reports, stock

NOSE, WAVES, ROUTES = "base/P-1_nose.csv", "base/B-3_waves.csv", "base/routes.csv"
NEW_TARGET = "target,type\nCalais,docks"

MISTAKES = {
    "gap": (edited(NOSE, "7,9", "7,8"), "row 7, column max: gap: P-1 has no row for 9"),
    "overlap": (edited(NOSE, "7,9", "7,10"), "row 8, column min: overlap: row 7 of P-1 already covers 10"),
    "backwards": (edited(NOSE, "7,9", "9,7"), "row 7, column min: 9 is more than max, 7"),
    "dice": (
        edited(NOSE, "2d6,2,2", "1d6,2,2"),
        "row 2, column dice: the chart's other rows are rolled with 2d6",
    ),
    "effect": (edited(NOSE, "damage bombsight", "damge bombsight"), 'no effect "damge". Did you mean damage'),
    "part": (edited(NOSE, "damage bombsight", "damage bomsight"), "Did you mean bombsight"),
    "follow-up": (edited(NOSE, "roll P-1.gun", "roll P-1.gnu"), 'no chart "P-1.gnu". Did you mean P-1.gun'),
    "another kind": (edited(NOSE, "roll P-1.gun", "roll M-2"), "M-2 is not the same kind of chart as P-1"),
    "arguments": (edited(NOSE, "damage bombsight", "wound"), 'write this effect as "wound STATION"'),
    "no engine": (edited(NOSE, "damage bombsight", "stop_engine"), "before any engine has been picked"),
    "again for ever": (
        {"a.csv": HEADER + "O-2,1d6,1,6,Again,roll O-2"},
        "row 2, column effect: endless chain",
    ),
    "round for ever": (
        edited(NOSE, "damage bombsight", "wound pilot then roll P-1"),
        "row 2, column effect: endless chain: P-1, P-1",
    ),
    "chart id": ({"a.csv": HEADER + "O2,1d6,1,6,Flak,is light"}, 'no chart "O2". Did you mean O-2'),
    "B-3 as a chart": ({"a.csv": HEADER + "B-3,d66,11,66,None,none"}, "B-3 belongs in B-3_waves.csv"),
    "fighter": (edited(WAVES, "11,Me109", "11,Me190"), 'row 2, column fighter: no fighter "Me190". Did you'),
    "position": (edited(WAVES, "1:30 high", "1:30"), "a position needs its height"),
    "no wave": (edited(WAVES, "11,Me109,6 high,\n", ""), "gap: B-3 has no row for 11"),
    "no route": ({"targets.csv": NEW_TARGET}, "targets.csv, row 2, column target: Calais has no route"),
    "zone missed": (edited(ROUTES, "Antwerp,3,", "Antwerp,9,"), "the route to Antwerp needs zone 3 here"),
    "terrain": (edited(ROUTES, "-2,water", "-2,watr"), 'row 2, column over: no terrain "watr". Did you mean'),
    "section": (
        edited("base/stations.csv", "Pilot,pilot_comp", "Pilot,pilots_comp"),
        "row 4, column section",
    ),
    "aim": (
        {"fighters.csv": "fighter,name,art\nMe262,Jet,me262"},
        "column gunnery_column: M-1 has no column",
    ),
    "setting": ({"figures.csv": "setting,value\natacks,2"}, 'no setting "atacks". Did you mean attacks'),
    "figure": ({"figures.csv": "setting,value\nattacks,0"}, "row 2, column value: 0 is not between 1 and 20"),
    "repeat": ({"parts.csv": "part,name\nfin,Fin\nFIN,Fin"}, "row 3, column part: this repeats row 2"),
    "two files": ({NOSE: stock(NOSE), "base/copy.csv": stock(NOSE)}, "P-1 is also in P-1_nose.csv"),
    "optional column": (edited(ROUTES, "wave_modifier", "wave_modifer"), "Did you mean wave_modifier?"),
    "short column": (edited(ROUTES, "wave_modifier", "wave"), "Did you mean wave_modifier?"),
    "required column": (edited(NOSE, "effect", "efect"), 'row 1, column efect: no column "efect". Did you'),
    "column twice": (edited(NOSE, "effect", "effect,result"), "column result: two columns have this name"),
    "open quote": (edited(NOSE, "Guns hit", '"Guns hit'), "a quotation mark in row 3 is never closed"),
    "no chart": ({"shopping.csv": "eggs,milk\n1,2"}, "winter/shopping.csv: this file matches no chart"),
    "file name": ({"gun.csv": stock("base/guns.csv")}, 'no table "gun.csv". Did you mean guns.csv?'),
    "workbook": ({"guns.csv": b"PK\x03\x04rest"}, "this is a workbook"),
    "empty file": ({"guns.csv": ""}, "this file is empty"),
    "no rows": ({"a.csv": HEADER}, "this file has no rows"),
    "folder": ({"lancastr/a.csv": stock(NOSE)}, 'no campaign "lancastr". Did you mean lancaster'),
    "nameless": ({"fogia/campaign.csv": "setting,value\ntour_length,5"}, 'needs the setting "name"'),
    "based on": ({"x/campaign.csv": "setting,value\nname,X\nbased_on,fogia"}, "Did you mean foggia"),
    "on itself": ({"x/campaign.csv": "setting,value\nname,X\nbased_on,X"}, "ends up based on itself"),
    "empty mod": ({"mod.csv": "setting,value\ntitle,Winter"}, "winter: this mod has no tables"),
    "label": ({"mod.csv": "setting,value\ntitel,W", NOSE: stock(NOSE)}, "Did you mean title"),
    "battle": ({"tabletop/box/settings.csv": "setting,value\nturns,0"}, "row 2, column value: 0 is not"),
    "rows": ({"a.csv": HEADER + "P-1,2d6,2,2,x,none\n" * 5000}, "at most 5,000 rows"),
    "cell": (edited(NOSE, "Guns hit", "x" * 1001), "at most 1,000 characters"),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_one_mistake_gives_one_report(mistake):
    files, expected = MISTAKES[mistake]
    found = reports(files)
    assert len(found) == 1 and expected in found[0], found


def test_every_mistake_is_reported_at_once():
    files = {
        **edited(NOSE, "2d6,3,3,Guns hit,roll", "2d6,02-Mar,3,Guns hit,rol", "damage nose", "damage noze"),
        **edited("base/O-2_flak.csv", "2,3,Light flak", "2,2,#NAME?"),
        **edited(WAVES, "11,Me109", "11,Me190"),
        "campaign.csv": "setting,value\ntour_length,many",
        "targets.csv": NEW_TARGET,
        "shopping.csv": "eggs,milk\n1,2",
    }
    assert sorted(report.partition(":")[0].removeprefix("winter/") for report in reports(files)) == [
        "base/B-3_waves.csv, row 2, column fighter",
        "base/O-2_flak.csv, row 3, column max",
        "base/O-2_flak.csv, row 3, column result",
        "base/P-1_nose.csv, row 11, column effect",
        "base/P-1_nose.csv, row 3, column effect",
        "base/P-1_nose.csv, row 3, column min",
        "campaign.csv, row 2, column value",
        "shopping.csv",
        "targets.csv, row 2, column target",
    ]


def test_names_from_an_unreadable_file_are_not_blamed_elsewhere():
    files = {"fighters.csv": "fighter,name\nJu88,Ju 88", **edited(WAVES, "11,Me109", "11,Ju88")}
    assert reports(files) == ['winter/fighters.csv, row 1: the column "art" is missing']


def test_a_broken_mod_is_refused_whole_and_the_stock_game_still_loads():
    with pytest.raises(BadTables):
        loaded({"figures.csv": "setting,value\nattacks,1", **edited(NOSE, "7,9", "7,8")})
    assert load_theatre("eighth").figures.attacks == 3
