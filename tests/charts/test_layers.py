"""What a mod can change and add, and which layer wins."""

from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.reading.campaign_folders import theatre_ids

from .making import HEADER, edited, loaded, mod_of, reports
from .mutants import fly_at_random


def weather(words):
    return f"{HEADER}O-1,1d6,1,6,{words},is good"


def test_the_order_is_stock_base_then_mods_base_then_stock_campaign_then_mods_campaign():
    first = mod_of({"a.csv": weather("first"), "foggia/a.csv": weather("Italian")})
    second = mod_of({"base/a.csv": weather("second")})

    def result(theatre_id, *mods):
        return load_theatre(theatre_id, mods).charts["O-1"][""].row(1).result

    assert result("eighth", first, second) == "second"
    assert result("eighth", second, first) == "first"
    assert result("foggia", first, second) == "Italian"
    assert result("lancaster", first, second) == result("lancaster")


def test_a_follow_up_is_a_chart_of_its_own():
    theatre = loaded({"a.csv": HEADER + "P-1.gun,1d6,1,6,Missed,none"})
    assert theatre.charts["P-1.gun"][""].row(1).result == "Missed"
    assert theatre.charts["P-1"][""].row(3).word == "P-1.gun"


def test_a_new_follow_up_need_not_be_rolled_in_every_campaign():
    files = edited("base/P-1_nose.csv", "damage bombsight", "roll P-1.sight")
    assert reports(files | {"sight.csv": HEADER + "P-1.sight,1d6,1,6,Cracked,damage bombsight"}) == []


def test_a_target_and_a_fighter_are_added_without_copying_the_others():
    waves = "".join(f"{tens}{units},Me262,6 high\n" for tens in range(1, 7) for units in range(1, 7))
    theatre = loaded(
        {
            "targets.csv": "target,type\nCalais,docks",
            "routes.csv": "target,zone,over,latitude,longitude\nCalais,2,France,50.95,1.86",
            "G-1.csv": HEADER + "G-1,1d6,1,6,Calais,target Calais",
            "fighters.csv": "fighter,name,art,gunnery_column\nMe262,Me 262,me262,FW190",
            "B-3_waves.csv": "roll,fighter,position\n" + waves,
        }
    )
    assert theatre.targets["Calais"].zone == 2 and "Bremen" in theatre.targets
    assert list(theatre.fighters) == ["Me109", "FW190", "Me110", "Me262"]
    assert all(fly_at_random(theatre, seed).phase == "over" for seed in range(5))


def test_a_folder_with_a_campaign_file_is_a_new_campaign():
    mod = mod_of({"Ruhr/campaign.csv": "setting,value\nname,The Ruhr\nbased_on,Lancaster"})
    assert set(theatre_ids([mod])) - set(theatre_ids()) == {"ruhr"}
    assert load_theatre("ruhr", [mod]).campaign.procedure == "night"
