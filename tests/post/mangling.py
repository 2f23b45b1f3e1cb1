"""Spoiling a return at random: its bytes, or any one value in it."""

import copy
import json

ODDITIES = (
    *(None, True, False, 0, -1, 1, 7, 99_999, 10**30, 1.5, 1e308),
    *("", " ", "lead", "on", "tail", "B-24J", "9999-12-31", "0001-01-01", "{aircraft}", "\0", "x" * 300),
    *([], {}, [[]], [{}], [1, 2], ["tail"], [["a", "b"]], {"moves": {"tail": []}}, {"top": {}}),
    {"ammunition": [{"from": [], "to": {}, "bursts": "x"}]},
    {"ammunition": [{"from": "ball", "to": "top", "bursts": -4}]},
)


def places_in(value):
    """Every holder and key; of a long list only some, so that the rolls do not crowd out the rest."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys[:: 1 + len(keys) // 14] if isinstance(value, list) else keys:
        yield value, key
        yield from places_in(value[key])


def mangled(fields, random):
    if random.random() < 0.2:
        data = bytearray(json.dumps(fields).encode())
        at = random.randrange(len(data))
        data[at : at + random.choice((0, 1, 50, len(data)))] = random.randbytes(random.choice((0, 1, 3)))
        return bytes(data)
    fields = copy.deepcopy(fields)
    part = random.choice([fields, *(fields[name] for name in ("take_off", "crew", "answers", "rolls"))])
    holder, key = random.choice(list(places_in(part or fields)))
    if random.random() < 0.15:
        del holder[key]
    else:
        holder[key] = random.choice(ODDITIES)
    return json.dumps(fields).encode()
