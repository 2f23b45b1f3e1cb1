"""Gun Arcs' computer player. It looks two cards ahead, and is given no hidden plan or damage to look at."""

import math

from bomber_campaign.tabletop.arcs import cards, weapons
from bomber_campaign.tabletop.arcs.cards import Course
from bomber_campaign.tabletop.arcs.measuring import from_stand, seen_from
from bomber_campaign.tabletop.arcs.sequence import DROP
from bomber_campaign.tabletop.arcs.tables import ArcsGun, Tables
from bomber_campaign.tabletop.arcs.weapons import bomb_card, points_for
from bomber_campaign.tabletop.battle_state import Battle, Craft, PlannedCard, Pose
from bomber_campaign.tabletop.hexes import in_arc
from bomber_campaign.tabletop.orders import HOLD, Options

_SECOND_CARD = 0.7
_OFF_THE_TABLE = 50.0
_CAUTION = 1.0


def holding_course(tables: Tables, craft: Craft, turns: int) -> Pose:
    """Where an aircraft will be after its known plans, flying straight on beyond them."""
    straight = PlannedCard(cards.card_of_kind(tables, craft, "straight").card, craft.flown[-1].fast)
    return cards.after_all(tables, craft, [*craft.plans, *[straight] * turns][:turns]).pose


def best_card(tables: Tables, battle: Battle, craft: Craft, options: Options) -> str:
    pilot = _Bomber(tables, battle, craft) if craft.role == "bomber" else _Fighter(tables, battle, craft)
    start = cards.after_all(tables, craft, craft.plans)

    def worth(key: str) -> float:
        plan = options[key].plan
        assert plan is not None
        first = cards.after(tables, craft, start, plan)
        if not cards.on_table(tables, first.pose):
            return pilot.leaving
        seconds = (
            cards.after(tables, craft, first, each) for each in cards.legal_plans(tables, craft, first)
        )
        return pilot.worth(first, 0) + _SECOND_CARD * max(map(pilot.outlook, seconds))

    return max(options, key=worth)


class _Pilot:
    leaving = -2 * _OFF_THE_TABLE

    def __init__(self, tables: Tables, battle: Battle, craft: Craft) -> None:
        self.tables, self.craft = tables, craft
        turns = len(craft.plans) + 1
        self.enemies = [
            [(enemy, holding_course(tables, enemy, turns + ahead)) for enemy in battle.enemies_of(craft)]
            for ahead in range(3)
        ]
        armed = {each.id: weapons.manned(tables, each) for each in battle.flying()}
        counters = {text for each in armed.values() for gun in each for text in (gun.short, gun.long)}
        self._armed, self._damage = armed, {text: weapons.odds(tables, text)[1] for text in {"", *counters}}

    def worth(self, course: Course, ahead: int) -> float:
        """Damage dealt less damage received, if the enemy holds his course."""
        dealt: dict[str, float] = {}
        received = 0.0
        for enemy, at in self.enemies[ahead]:
            if math.dist(course.pose[:2], at[:2]) < 2 * self.tables.settings.ruler:
                for gun, damage in self._fire(self.craft, course.pose, enemy, at):
                    dealt[gun.gun] = max(dealt.get(gun.gun, 0), damage * self.appeal(enemy))
                received += sum(damage for _, damage in self._fire(enemy, at, self.craft, course.pose))
        return sum(dealt.values()) - _CAUTION * (0.5 + self.craft.damage / self.craft.limit) * received

    def appeal(self, enemy: Craft) -> float:
        """Bombers that still have their bombs come first, and then whatever smokes or burns."""
        return (1 if enemy.loaded else 0.7) * (1.2 if enemy.conditions else 1)

    def outlook(self, course: Course) -> float:
        return self.worth(course, 1) if cards.on_table(self.tables, course.pose) else self.leaving

    def _fire(self, firer: Craft, pose: Pose, target: Craft, at: Pose) -> list[tuple[ArcsGun, float]]:
        """A rough measure, which takes each base for a disc."""
        tables, above = self.tables, at.level - pose.level
        radius = (tables.types[target.type].length + tables.types[target.type].width) / 4
        ahead, right = seen_from(pose, (at.x, at.y))
        if not above and math.hypot(ahead, right) < radius + tables.types[firer.type].length / 2 + 5:
            return []
        found = []
        for gun in self._armed[firer.id]:
            away = math.hypot(ahead - gun.dot, right)
            counters = weapons.counters_at(tables, gun, away - radius, above)
            if counters and weapons.reaches(tables, gun, above):
                angle = math.degrees(math.atan2(right, ahead - gun.dot))
                slack = math.degrees(math.atan2(radius, away)) * 0.8
                if in_arc(angle, gun.arc_from - slack, gun.arc_to + slack):
                    found.append((gun, self._damage[counters]))
        return found


class _Fighter(_Pilot):
    def outlook(self, course: Course) -> float:
        """It also wants to end up near its quarry, facing it, and with room to turn."""
        pose = course.pose
        hunted = [at for enemy, at in self.enemies[2] if enemy.role != "escort"]
        if not hunted or not cards.on_table(self.tables, pose):
            return super().outlook(course)
        quarry = min(hunted, key=lambda at: math.dist(pose[:2], at[:2]))
        ahead, right = seen_from(pose, (quarry.x, quarry.y))
        astray = abs(math.hypot(ahead, right) - 250) / 100 + abs(math.atan2(right, ahead)) * 1.5
        x, y = from_stand(pose, 130)
        cornered = 0 if cards.on_table(self.tables, Pose(round(x), round(y), 0)) else 6
        return super().outlook(course) - astray - cornered - 2 * abs(quarry.level - pose.level)


class _Bomber(_Pilot):
    """It holds its course except to line up on the target, and with its bombs gone it makes for home."""

    def __init__(self, tables: Tables, battle: Battle, craft: Craft) -> None:
        super().__init__(tables, battle, craft)
        self._bombing = craft.loaded and not craft.dropping and bool(tables.targets)
        self.leaving = self.leaving if self._bombing else _OFF_THE_TABLE

    def worth(self, course: Course, ahead: int) -> float:
        card, fast = course.cards[-1]
        steady = 0.5 * fast + 0.3 * (self.tables.decks[self.craft.type][card].kind == "straight")
        bomb = bomb_card(self.tables, self.craft, course) if self._bombing else None
        near = bomb and any(math.dist(bomb[:2], (t.x, t.y)) < t.length + t.width for t in self.tables.targets)
        points = points_for(self.tables, bomb) if bomb and near else 0
        full = points == self.tables.settings.bomb_points
        return (
            steady + (points * 2 if full else points / 4) - 2 * abs(course.pose.level - self.craft.pose.level)
        )

    def outlook(self, course: Course) -> float:
        pose = course.pose
        if not (self._bombing and cards.on_table(self.tables, pose)):
            return super().outlook(course)
        target = min(self.tables.targets, key=lambda each: math.dist(pose[:2], (each.x, each.y)))
        ahead, right = seen_from(pose, (target.x, target.y))
        wide = 3 * math.log(max(1, abs(right) / 12)) if ahead > 0 else 10 + 3 * abs(math.atan2(right, ahead))
        return super().outlook(course) - wide


def should_drop(tables: Tables, craft: Craft, options: Options) -> str:
    """Drop for any points at all, unless next turn promises more."""
    now = cards.after_all(tables, craft, craft.plans[:1])
    nexts = craft.plans[1:] or cards.legal_plans(tables, craft, now)
    later = (bomb_card(tables, craft, cards.after(tables, craft, now, each)) for each in nexts)
    points = options[DROP].points
    return DROP if points and all(points >= points_for(tables, each) for each in later if each) else HOLD


def best_gun(tables: Tables, battle: Battle, craft: Craft, options: Options) -> str:
    """A lone gunner takes the gun that should have the best shot after this turn's move."""
    enemies = [(enemy, holding_course(tables, enemy, 1)) for enemy in battle.enemies_of(craft)]
    whole_crew = Craft(craft.id, craft.type, craft.role, craft.formation, craft.pose, craft.limit)
    shots = weapons.shots(tables, whole_crew, holding_course(tables, craft, 1), enemies)
    return max(options, key=lambda gun: max((shot.expected for shot in shots if shot.gun == gun), default=0))


def best_target(options: Options) -> str:
    """Gunners pick the nearest enemy."""
    shots = {key: option.shots[0] for key, option in options.items() if option.shots}
    return max(shots, key=lambda key: (shots[key].expected, -shots[key].range))
