"""Drive a tour without a window."""

from bomber_campaign.autopilot.plain import Plain
from bomber_campaign.autopilot.policy import respond
from bomber_campaign.saves.save_folder import look_at, read_saves
from bomber_campaign.saves.tour_schema import TOUR


def act(sortie, actions, policy=None):
    """Take so many actions, saving after each as the game does."""
    sortie.catch_up()
    for _ in range(actions):
        if sortie.session.over:
            break
        respond(policy or Plain(), sortie.session)
        sortie.catch_up()
        sortie.save()


def list_tours():
    return read_saves(TOUR, lambda db, path: look_at(path))


def fly_out(sortie, policy=None):
    act(sortie, 10_000, policy)
