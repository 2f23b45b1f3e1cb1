"""Let a policy fly a saved tour."""

from bomber_campaign.autopilot.policy import Policy, respond
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.saves.rows import MissionRow


def fly_next_mission(tour: Tour, policy: Policy) -> MissionRow:
    """Fly the mission in hand, or the next, through its debriefing. It is saved at the end of every turn."""
    sortie = tour.brief()
    session, real_dice = sortie.session, sortie.session.real_dice
    session.use_real_dice(False)
    turns = len(session.turns)
    sortie.catch_up()
    while not session.over:
        respond(policy, session)
        sortie.catch_up()
        if len(session.turns) > turns:
            turns = len(session.turns)
            sortie.save()
    session.use_real_dice(real_dice)
    tour.dismiss_debriefing()
    return tour.missions[-1]
