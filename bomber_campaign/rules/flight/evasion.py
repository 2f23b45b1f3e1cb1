"""What keeps a bomber from being thrown about the sky (rule 4)."""

from bomber_campaign.english import number_word, plural
from bomber_campaign.referee.log import added
from bomber_campaign.rules.damage.parts import landing_damage
from bomber_campaign.rules.state import Flight


def unfit_to_evade(flight: Flight) -> str:
    """Every bar on evasive action but the formation; "" if there is none."""
    if flight.engines.crippled:
        stopped = len(flight.engines.stopped)
        return f"{number_word(stopped)} {plural(stopped, 'engine')} stopped"
    if not flight.has_pilot:
        return "no pilot at the controls"
    damage = added(landing_damage(flight))
    crippled = flight.burst or "no_evasion" in flight.faults or damage <= flight.figures.evasion_barred_at
    return "too badly damaged" if crippled else ""
