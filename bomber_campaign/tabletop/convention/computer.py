"""The Convention Game's computer player: points scored, less points lost, less distance from the quarry."""

from collections.abc import Iterator
from functools import cache

from bomber_campaign.tabletop.battle_state import Battle, BattleShot, Craft, Pose
from bomber_campaign.tabletop.convention.damage import JAMMED
from bomber_campaign.tabletop.convention.fighters import Moves
from bomber_campaign.tabletop.convention.fire import chance_per_die, gun_bearing, range_between
from bomber_campaign.tabletop.convention.flying import clouds_met
from bomber_campaign.tabletop.convention.routes import open_sky
from bomber_campaign.tabletop.convention.tables import ConventionGun, Tables
from bomber_campaign.tabletop.hexes import Hex, bearing, span, step
from bomber_campaign.tabletop.orders import HOLD, LEAVE, Options

_QUARRIES = 3
_CROWD = 4
_CHASE = 0.05
_OFF_COURSE = 0.15
_CLOUD = 3.0


def best_target(battle: Battle, aims: Options) -> str:
    def worth(shot: BattleShot) -> float:
        target = battle.craft(shot.target)
        laid = sum(target.id in craft.targets.values() for craft in battle.aircraft)
        overkill = laid > 1.5 * (target.limit - target.damage)
        return shot.expected * _appeal(target) / (4 if overkill else 1)

    shots = {key: option.shots[0] for key, option in aims.items() if option.shots}
    return max(shots, key=lambda key: worth(shots[key]), default=HOLD)


def _appeal(target: Craft) -> float:
    return 1 + target.damage / target.limit


def _room_on(battle: Battle, craft: Craft, bomber: Craft) -> float:
    """A bomber is worth less to a fighter once enough of those who move earlier have closed on it."""
    earlier = [each for each in battle.aircraft[: battle.aircraft.index(craft)] if each.role != "bomber"]
    closing = sum(each.flying and range_between(each.pose, bomber.pose) <= 2 for each in earlier)
    return 0.4 if closing >= _CROWD else 1


def best_move(tables: Tables, battle: Battle, craft: Craft, moves: Options) -> str:
    """Weigh the hexes in order of the most that each could be worth, until none can beat the best."""
    if not isinstance(moves, Moves):
        return next(iter(moves))
    if _should_go_home(tables, battle, craft) and LEAVE in moves:
        return LEAVE
    pilot = _Pilot(tables, battle, craft)
    best, most = None, float("-inf")
    for hope, attitude, place in sorted(pilot.hopes(moves), reverse=True):
        if hope <= most:
            break
        q, r, level = craft.pose.x + place[0], craft.pose.y + place[1], moves.altitudes[attitude][0]
        risk = pilot.risk(q, r, level)
        for heading in open_sky(moves.handling[attitude])[place] if hope - risk > most else ():
            worth = pilot.worth(Pose(q, r, heading, level)) - risk
            if worth > most and (move := moves.get(key := Moves.key(attitude, place, heading))):
                worth -= _CLOUD * len(clouds_met(battle, craft, move))
                best, most = (key, worth) if worth > most else (best, most)
    return best or next(iter(moves))


def _should_go_home(tables: Tables, battle: Battle, craft: Craft) -> bool:
    """A failing engine will cost the flight an aircraft unless it gets off the board."""
    return bool(craft.engines_lost) and tables.types[craft.type].engines == 1


@cache
def _hits(guns: tuple[ConventionGun, ...], dq: int, dr: int, heading: int, levels: int) -> float:
    gun = gun_bearing(guns, dq, dr, heading)
    return gun.dice * chance_per_die(gun, span(dq, dr) + levels) if gun else 0.0


class _Pilot:
    def __init__(self, tables: Tables, battle: Battle, craft: Craft) -> None:
        self._tables, self._craft = tables, craft
        self._bombers = battle.flying("bomber")
        appeal = {each.id: _appeal(each) * _room_on(battle, craft, each) for each in self._bombers}
        by_appeal = sorted(
            self._bombers, key=lambda each: range_between(craft.pose, each.pose) - 10 * appeal[each.id]
        )
        self._quarries = [(each.pose, appeal[each.id]) for each in by_appeal[:_QUARRIES]]
        self._guns = () if JAMMED in craft.conditions else tables.guns[craft.type]
        sides = [gun.sides for each in self._bombers for gun in tables.guns[each.type]]
        self._gunners_reach = max(sides, default=0)
        self._caution = 0.5 + craft.damage / craft.limit
        self._goal = by_appeal[0].pose if by_appeal else craft.pose
        self._homing = _should_go_home(tables, battle, craft)

    def hopes(self, moves: Moves) -> Iterator[tuple[float, str, Hex]]:
        """Each hex within reach, with what it would be worth facing the best way and under no fire."""
        q, r = self._craft.pose[:2]
        most = [max((g.dice * chance_per_die(g, away) for g in self._guns), default=0) for away in range(21)]
        for attitude, handling in moves.handling.items():
            level = moves.altitudes[attitude][0]
            marks = [(at.x - q, at.y - r, abs(at.level - level), appeal) for at, appeal in self._quarries]
            for place in open_sky(handling):
                firing = 0.0
                for x, y, levels, appeal in marks:
                    away = span(x - place[0], y - place[1]) + levels
                    if away <= 20 and most[away] * appeal > firing:
                        firing = most[away] * appeal
                yield firing - self._lag(q + place[0], r + place[1], level), attitude, place

    def worth(self, pose: Pose) -> float:
        q, r, heading, level = pose
        firing = max(
            (
                _hits(self._guns, at.x - q, at.y - r, heading, abs(at.level - level)) * appeal
                for at, appeal in self._quarries
            ),
            default=0,
        )
        ahead = step(self._goal, self._goal.heading, 4)
        off = abs((bearing(ahead[0] - q, ahead[1] - r, heading) + 180) % 360 - 180)
        return firing - self._lag(q, r, level) - _OFF_COURSE * off / 60

    def _lag(self, q: int, r: int, level: int) -> float:
        if self._homing:
            return min(r, self._tables.board.rows - 1 - r)
        return _CHASE * (span(self._goal.x - q, self._goal.y - r) + 2 * abs(self._goal.level - level))

    def risk(self, q: int, r: int, level: int) -> float:
        """The hits to expect there. Gunners have others to fire at, so the nearest counts most."""
        hits = []
        for bomber in self._bombers:
            x, y, heading, height = bomber.pose
            if span(q - x, r - y) + abs(level - height) <= self._gunners_reach:
                hits.append(_hits(self._tables.guns[bomber.type], q - x, r - y, heading, abs(level - height)))
        return self._caution * (sum(hits) + max(hits, default=0)) / 2
