"""A campaign's routes, in the form that the maps draw."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from bomber_campaign.charts.theatre import Target, Theatre
from bomber_campaign.geography.projection import LatLon
from bomber_campaign.geography.route import PlaceName, Route
from bomber_campaign.gui.map import Plan
from bomber_campaign.gui.map.flight_plan import BombDamage
from bomber_campaign.rules.flight.day import promised_along
from bomber_campaign.rules.state import Flight

if TYPE_CHECKING:
    from bomber_campaign.campaign.airfield.view import TargetDamage
    from bomber_campaign.campaign.tour import Tour


def route_to(theatre: Theatre, target: Target) -> Route:
    base = LatLon(theatre.campaign.base_latitude, theatre.campaign.base_longitude)
    zones = [zone for zone in target.zones.values() if zone.number > 1]
    points = tuple(LatLon(zone.latitude, zone.longitude) for zone in zones)
    return Route(base, points, target.name, target.type, lettering=theatre.lettering)


def every_route(theatre: Theatre) -> list[Route]:
    """One for each place, however many targets it has."""
    return list({target.name: route_to(theatre, target) for target in theatre.targets.values()}.values())


def damage_marks(theatre: Theatre, damaged: Iterable["TargetDamage"]) -> tuple[BombDamage, ...]:
    return tuple(
        BombDamage(
            each.target.name,
            route_to(theatre, each.target).points[-1],
            "knocked out" if each.knocked_out else f"{each.percent}%",
            1 if each.knocked_out else min(each.percent, 99) / 100,
        )
        for each in damaged
        if each.percent or each.knocked_out
    )


def plan_for(tour: "Tour", flight: Flight, year: int) -> Plan:
    """With what the tour's earlier raids have left."""
    plan = plan_of(flight, year)
    if not tour.has_airfield:
        return plan
    from bomber_campaign.campaign.airfield.showing import target_damage

    return replace(plan, damage=damage_marks(tour.theatre, target_damage(tour)))


def plan_of(flight: Flight, year: int) -> Plan:
    levels = promised_along(flight) if flight.theatre.campaign.has_cover else []
    covered = [zone for zone, level in enumerate(levels, 2) if level != "none"]
    limited = covered and max(covered) < flight.target.zone
    return Plan(
        route_to(flight.theatre, flight.target),
        flight.aircraft.art,
        max(covered) if limited else None,
        year=year,
        places=tuple(PlaceName(route.target, route.points[-1]) for route in every_route(flight.theatre)),
    )
