"""Campaigns, all called "odd", that random changes to single cells would never reach."""

from .making import HEADER, stock


def _campaign(*settings):
    return {"odd/campaign.csv": "\n".join(("setting,value", "name,Odd", *settings))}


def _every_shell_strikes(section):
    cases = dict.fromkeys(line.split(",")[2] for line in stock("base/positions.csv").splitlines()[1:])
    rows = [f"B-5,{case}" for case in cases] + ["O-5,", "B-5.tame,"]
    body = "".join(f"{row},1d6,1,6,Hit,strike {section}\n" for row in rows)
    return {"odd/strikes.csv": f"chart,case,dice,min,max,result,effect\n{body}"}


def _tub(damage_chart):
    """The least that an aircraft can be: one section, four men and no guns."""
    men = "".join(
        f"Tub,{job},{job},Whole Hull,Sgt\n" for job in ("radio", "navigator", "bombardier", "pilot")
    )
    return {
        "odd/aircraft.csv": "aircraft,art\nTub,b17f",
        "odd/sections.csv": f"aircraft,section,name,chart,burst\nTub,Whole Hull,Hull,{damage_chart},wrecks",
        "odd/stations.csv": f"aircraft,station,name,section,rank\n{men}",
        **_every_shell_strikes("whole_hull"),
    }


_D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
_GLUT = "".join(f"B-17F,extra {n},Extra {n},pilot,{n}\n" for n in range(1, 9))

ODDITIES = {
    "a bare hull by day": _campaign("aircraft,Tub") | _tub("P-2"),
    "a bare hull hit in the waist": _campaign("aircraft,Tub", "based_on,foggia", "replacement_aircraft,")
    | _tub("P-5"),
    "a bare hull by night": _campaign("aircraft,Tub", "based_on,lancaster") | _tub("P-6"),
    "a Lancaster by day": _campaign("based_on,lancaster", "procedure,day")
    | {"odd/waves.csv": stock("base/B-2_waves_at_the_target.csv")},
    "a Fortress by night": _campaign("based_on,lancaster", "aircraft,B-17G"),
    "guns for the pilot": _campaign() | {"odd/guns.csv": f"aircraft,gun,name,station,bursts\n{_GLUT}"},
    "a swarm": _campaign()
    | {
        "odd/B-3_waves.csv": "roll,fighter,position\n"
        + "".join(f"{roll},Me109,6 high\n" * 12 for roll in _D66)
    },
    "round the world": _campaign("base_latitude,-85", "base_longitude,180", "tour_length,999")
    | {
        "odd/routes.csv": "target,zone,over,latitude,longitude\n"
        + "".join(f"Lille,{zone},water,{zone * 5 - 65},{180 - zone * 12}\n" for zone in range(2, 31)),
        "odd/G-1.csv": HEADER + "G-1,1d6,1,6,Lille,target Lille",
    },
    "the Alps by night": _campaign("based_on,lancaster")
    | {
        "odd/alps.csv": stock("foggia/A_alps.csv"),
        "odd/terrains.csv": "terrain,kind\nAlps,mountains",
        "odd/targets.csv": "target,type\nTurin,works",
        "odd/routes.csv": "target,zone,over,latitude,longitude\nTurin,2,Alps,46,7\nTurin,3,water,46,7",
        "odd/G-3.csv": HEADER + "G-3,1d20,1,20,Turin,target Turin",
    },
}
