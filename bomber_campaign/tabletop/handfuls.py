"""Rolls whose single faces matter, made through the referee like any other."""

from functools import cache

from bomber_campaign.charts.chart import Chart, Effect, Row
from bomber_campaign.charts.dice import Dice, Faces
from bomber_campaign.referee.referee import Referee

_MOST_THROWS = 1300


class _Handful(Dice):
    """Dice that are read one by one, so each set of faces has a row of its own."""

    def natural(self, faces: Faces) -> int:
        return sum(face * (self.sides + 1) ** place for place, face in enumerate(sorted(faces)))


@cache
def _chart(name: str, count: int, sides: int) -> Chart:
    dice = _Handful(f"{count}d{sides}", count, sides)
    sets = {dice.natural(faces): tuple(sorted(faces)) for faces in dice.throws}
    rows = [Row(key, key, "", [Effect("faces", numbers=faces)]) for key, faces in sets.items()]
    return Chart(name, "", dice, rows)


def roll_faces(referee: Referee, name: str, count: int, sides: int) -> Faces:
    """Roll some dice together; more than a chart can list are rolled a few at a time."""
    faces: Faces = ()
    while len(faces) < count:
        few = count - len(faces)
        while sides**few > _MOST_THROWS:
            few -= 1
        faces += referee.roll_on(_chart(name, few, sides)).effects[0].numbers
    return faces


def roll_die(referee: Referee, name: str, sides: int) -> int:
    return roll_faces(referee, name, 1, sides)[0] if sides > 1 else 1
