"""Drive a tour without a window."""

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.autopilot.policy import respond


def act(sortie, actions, policy=None):
    """Take so many actions, saving after each as the game does."""
    sortie.catch_up()
    for _ in range(actions):
        if sortie.session.over:
            break
        respond(policy or Plain(), sortie.session)
        sortie.catch_up()
        sortie.save()


def fly_out(sortie, policy=None):
    act(sortie, 10_000, policy)
