"""Mods replace the battles' tables, and hear clearly of their mistakes."""

import pytest

from bomber_campaign.charts.mods import Mod
from bomber_campaign.tabletop.battle_state import Battle, Setup
from bomber_campaign.tabletop.game import play_out
from bomber_campaign.tabletop.games import check, load_game

from .table import mod_of, on_hex, play

BOX_TYPES = "aircraft,role,art,speed,hits,dice_1\n"
HEX_SETUP = "name,formation,aircraft,column,row,facing\n"
PAIR = HEX_SETUP + "b,Box,B-17,5,5,E\n"
CHART = "chart,dice,min,max,result,effect\n"
CARDS = "deck,card,kind,copies,high,low\n"
GUNS = "aircraft,gun,short,long,arc_from,arc_to,pair\n"


def test_the_stock_tables_are_sound():
    assert check([]) == []


def test_a_mod_adds_a_type_and_an_option_and_changes_one_setting():
    mod = mod_of(
        "box",
        aircraft=BOX_TYPES + "Ju 88,interceptor,me110,4,8,5",
        options="option,title,replaces,by\nheavy,Heavy fighters,me 109,Ju 88",
        settings="setting,value\nturns,2",
    )
    battle = play_out(load_game(Setup("box", options=("heavy",)), [mod]), "1")
    assert (battle.turn, battle.craft("Y1").type, battle.craft("Y1").limit) == (2, "Ju 88", 8)


def test_a_set_up_and_a_chart_are_replaced_whole_and_any_number_of_dice_can_be_rolled():
    mod = mod_of(
        "box",
        setup=PAIR + "f,Rotte,Me 109,6,5,W",
        aircraft=BOX_TYPES + "Me 109,interceptor,me109,5,5,6",
        criticals=CHART + "Critical,1d6,1,6,Always,engine",
    )
    game = load_game(Setup("box"), [mod])
    battle = game.deploy()
    play(game, battle, "Interceptors fire", dice=[(4, 4, 1, 1), (6, 1), 1])
    assert [(each.damage, each.engines_lost) for each in battle.aircraft] == [(3, 1), (0, 0)]


@pytest.mark.parametrize(
    ("game", "file", "text", "said"),
    [
        (
            "box",
            "aircraft",
            BOX_TYPES + "X,bomber,b17f,fast,9,1",
            'row 2, column speed: "fast" is not a number',
        ),
        ("box", "aircraft", BOX_TYPES + "X,bomber,lankaster,3,9,1", "Did you mean lancaster?"),
        ("box", "setup", PAIR + "f,R,Me 190,9,9,W", "row 3, column aircraft: no aircraft"),
        ("box", "setup", PAIR + "f,R,Me 109,4,5,W", "b is already in this hex"),
        ("box", "setup", PAIR + "f,R,Me 109,30,5,W", "off a board of 30 by 23"),
        ("box", "setup", PAIR + "b,R,Me 109,9,5,W", 'another aircraft is called "b"'),
        ("box", "setup", PAIR + "f,Box,Me 109,9,5,W", "Box mixes"),
        ("box", "setup", PAIR, "at least one interceptor"),
        ("box", "setup", HEX_SETUP + "b,Box,B-17,5,5,W\nf,R,Me 109,9,5,W", "must face E"),
        ("box", "options", "option,title,replaces,by\nx,X,B-17,Zero", "Zero is no bomber"),
        ("box", "options", "option,title,replaces,by\nx,X,B-17,", "both replaces and by"),
        ("box", "settings", "setting,value\nturn,3", "Did you mean turns?"),
        ("box", "charts", CHART + "Critical,1d6,1,5,X,none", "no row for 6"),
        ("box", "charts", CHART + "Critcal,1d6,1,6,X,none", "Did you mean Critical?"),
        ("convention", "charts", CHART + "Special,1d20,1,20,X,again", "might never end"),
        ("convention", "charts", CHART + "Order,1d10,1,10,X,loop", 'no effect "loop"'),
        ("convention", "settings", "setting,value\nlevels,16", "the highest level is 16"),
        ("arcs", "cards", CARDS + "XC,Straight,straight,2,90,70", "XC has no stall"),
        ("arcs", "cards", CARDS + "XC,Bank,turn,2,90,70", "goes left or right"),
        ("arcs", "guns", GUNS + "B-17F,Nose,Z,A,0,30,", 'no bag "Z"'),
        ("arcs", "guns", GUNS + "B-17F,Nose,A,A,0,30,Front", "a pair is two guns"),
        ("arcs", "targets", "target,x,y,length,width,dot\nX,2000,9,9,9,6", "off a table of 1800 by 900"),
    ],
)
def test_a_mistake_is_reported_with_its_place(game, file, text, said):
    assert any(said in str(problem) for problem in check([mod_of(game, **{file: text})]))


def test_a_file_in_no_battles_folder_is_reported():
    [problem] = check([Mod("mine", {"tabletop/aircraft.csv": b""})])
    assert str(problem).startswith("mine/tabletop/aircraft.csv: a battle's files belong in")


def test_a_bomber_whose_mod_gives_it_no_guns_never_fires():
    game = load_game(Setup("box"), [mod_of("box", aircraft=BOX_TYPES + "B-17,bomber,b17f,3,20,")])
    battle = Battle([on_hex("box", "b", "B-17", 5, 5), on_hex("box", "f", "Me 109", 6, 5)])
    assert play(game, battle, "Bombers fire", "Interceptors move").told("attack") == []
