"""Names in the log. A sentence is kept with slots for them, so that a corrected name can be put in."""

import re
from collections.abc import Mapping

from bomber_campaign.campaign.roster import Airman

AIRCRAFT_SLOT = "{aircraft}"

_SLOT = re.compile(r"\{(?:(name|surname|town) ([^{}]+)|aircraft)\}")


def slot(what: str, role: str) -> str:
    """`what` is name, surname or town; `role` is the station that the man took off in."""
    return f"{{{what} {role}}}"


def fill(wording: str, crew: Mapping[str, Airman], bomber: str) -> str:
    """In one pass, so that a name which looks like a slot stays as it is."""

    def named(found: re.Match[str]) -> str:
        if not found[1]:
            return bomber
        return str(getattr(crew[found[2]], found[1])) if found[2] in crew else found[0]

    return _SLOT.sub(named, wording)
