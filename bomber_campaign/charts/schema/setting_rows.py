"""The two tables that hold one setting on each row. The stock files say what each setting means."""

from typing import Annotated, Literal

from msgspec import Struct

from bomber_campaign.charts.schema.columns import About

_Text = Annotated[str, About()]
_Modifier = Annotated[int, About()]
_Count = Annotated[int, About(low=0, high=20)]
_AtLeastOne = Annotated[int, About(low=1, high=20)]
_Missions = Annotated[int, About(low=1, high=999)]
_Needs = Annotated[int, About(low=2, high=6)]
_Year = Annotated[int, About(low=1900, high=2100)]
_Month = Annotated[int, About(low=1, high=12)]
_Aircraft = Annotated[str, About(refers="aircraft")]
_Fighter = Annotated[str, About(refers="fighter")]
_Position = Annotated[str, About(refers="position")]
_Case = Annotated[str, About(refers="case")]
_Gun = Annotated[str, About(refers="gun")]


class Campaign(Struct, frozen=True, kw_only=True):
    """campaign.csv: who flies, from where, when, and by which procedure."""

    based_on: _Text = ""
    name: _Text
    unit: _Text
    history: _Text = ""
    differences: _Text = ""
    procedure: Annotated[Literal["day", "night"], About()]
    air_force: Annotated[str, About(refers="air force")]
    aircraft: _Aircraft
    replacement_aircraft: _Aircraft = ""
    escort: _Text = "p47"
    tour_length: _Missions
    second_tour_length: Annotated[int, About(low=0, high=999)] = 0
    home: _Text
    base_latitude: Annotated[float, About(low=-85, high=85)]
    base_longitude: Annotated[float, About(low=-180, high=180)]
    first_year: _Year
    first_month: _Month
    last_year: _Year
    last_month: _Month
    optional: Annotated[bool, About()] = False
    follows_calendar: Annotated[bool, About()] = True
    calendar_chart: Annotated[str, About(refers="chart")] = ""
    radio_saves_parachutists: Annotated[bool, About()]
    extra_fighter: _Fighter
    against_lead: _Position
    against_tail: _Position
    against_straggler: _Position
    tame_boar: _Fighter = ""
    tame_position: _Position = ""
    tame_attack_case: _Case = ""
    tame_surprise_case: _Case = ""
    tame_gun: _Gun = ""
    corkscrew_gun: _Gun = ""
    night_target_out: _Case = ""
    night_target_home: _Case = ""
    wild_boar: _Fighter = ""

    @property
    def by_night(self) -> bool:
        return self.procedure == "night"

    @property
    def by_day(self) -> bool:
        return not self.by_night

    @property
    def has_formation(self) -> bool:
        return self.by_day

    @property
    def has_cover(self) -> bool:
        return self.by_day


class Figures(Struct, frozen=True, kw_only=True):
    """figures.csv: every count and modifier that the rules name outside a chart."""

    impaired_at: _AtLeastOne
    disabled_at: _AtLeastOne
    dead_at: _AtLeastOne
    veteran_from_mission: _Missions
    ace_kills: _Missions
    slow_turns: _AtLeastOne
    lost_in_every: _AtLeastOne
    low_altitude: Annotated[int, About(low=1, high=99_999)]
    regained_altitude: Annotated[int, About(low=1, high=99_999)]
    high_squadron: _Modifier
    middle_squadron: _Modifier
    low_squadron: _Modifier
    deep_raid_low_squadron: _Modifier
    deep_raid_other_squadrons: _Modifier
    target_weather: _Modifier
    attacks: _AtLeastOne
    hampered_needs: _Needs
    passing_shot_needs: _Needs
    ace_gunner: _Modifier
    light_hits_to_break_off: _AtLeastOne
    heavy_hits_to_destroy: _AtLeastOne
    fighter_light_hit: _Modifier
    fighter_heavy_hit: _Modifier
    evasive_action: _Modifier
    two_engines_stopped: _Modifier
    evasion_barred_at: _Modifier
    ammunition_lot: _AtLeastOne
    target_flak_rolls: _Count
    light_flak_rolls: _Count
    veteran_bombardier: _Modifier
    impaired_bombardier: _Modifier
    flak_hit_on_run: _Modifier
    bomb_run_poor_weather: _Modifier
    bomb_run_bad_weather: _Modifier
    zones_on_one_engine: _AtLeastOne
    zones_when_lightened: _AtLeastOne
    fuel_with_two_leaks: _AtLeastOne
    fuel_with_more_leaks: _AtLeastOne
    zones_without_heat: _Count
    oxygen_hits: _AtLeastOne
    fire_tries: _Count
    impaired_jumper: _Modifier
    wounded_in_water: _Modifier
    heavy_take_off: _Modifier
    airborne_at: _Modifier
    veteran_pilot: _Modifier
    no_pilot: _Modifier
    one_engine: _Modifier
    no_engine_on_land: _Modifier
    no_engine_in_water: _Modifier
    no_engine_is_fatal: Annotated[bool, About()]
    away_from_base: _Modifier
    landing_poor_weather: _Modifier
    landing_bad_weather: _Modifier
    landing_after_burst: _Modifier
    ditching_without_radio: _Modifier
    frostbitten_recovery: _Modifier
    spray_bursts: _AtLeastOne
    green_pilot: _Modifier
    ace_pilot: _Modifier
    novice_missions: _Count
    leads_for_a_bonus: _AtLeastOne
    lead_crew: _Modifier
    boxes_in_the_bay: Annotated[int, About(low=0, high=999)]
    jet_rocket_rolls: _Count
    integrity_step: Annotated[int, About(low=0, high=99)]
    loose_formation: _Modifier
    tight_formation: _Modifier
    keen_escorts: _Modifier
    zones_to_rejoin: _Count
    alps_attacks: _AtLeastOne
    coned_flak: _Modifier
    coned_light_flak_rolls: _Count
    tame_gun_needs: _Needs
    wild_boar_attacks: _AtLeastOne
    wild_boar_darkness: _Modifier
    corkscrew_on_run: _Modifier
