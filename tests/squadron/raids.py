"""Squadrons to test, and flying their raids a step at a time."""

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.autopilot.policy import respond
from bomber_campaign.campaign.founding import TourPlan
from bomber_campaign.referee.questions import Choice, Offer
from bomber_campaign.saves.saved_tour import SavedTour


def squadron(seed=1, bombers=3, theatre="eighth", flown=0, path=None, **plan):
    """`flown` raids were drawn on paper. Later ones go deeper, and more goes wrong."""
    plan = TourPlan(theatre, seed, bombers=bombers, earlier=("draw",) * flown, name="Kestrel", **plan)
    return SavedTour.create(path, plan)


def steps(in_hand, answer=lambda crew, session: respond(Plain(), session)):
    """Yields after each line and each answer, of the last bomber first."""
    raid = in_hand.raid
    while not raid.over:
        if raid.between_turns:
            raid.next_turn()
        crew = (raid.ready(by_hand=True) + raid.ready(by_hand=False))[-1]
        if not in_hand.missions[crew].reveal() and raid.sessions[crew].prompt:
            answer(crew, raid.sessions[crew])
        yield crew


def flown(tour, *answer):
    in_hand = tour.brief_raid()
    for _ in steps(in_hand, *answer):
        pass
    return in_hand


def turning_back(*crews):
    """Those crews turn back at their first chance."""

    def answer(crew, session):
        at_turns_end = isinstance(session.prompt, Offer) and session.prompt.moment == "turns_end"
        if crew in crews and at_turns_end and session.state.outbound:
            session.take(Choice("abort", True))
        else:
            respond(Plain(), session)

    return answer


def told(in_hand, crew, kind):
    return [line for line in in_hand.missions[crew].log if line.kind == kind]


def logs(in_hand):
    return {crew: list(mission.log) for crew, mission in in_hand.missions.items()}
