"""A campaign's routes, in the form that the maps draw."""

from bomber_campaign.charts.theatre import Target, Theatre
from bomber_campaign.geography.projection import LatLon
from bomber_campaign.geography.route import PlaceName, Route
from bomber_campaign.gui.map import Plan
from bomber_campaign.rules.state import Flight


def route_to(theatre: Theatre, target: Target) -> Route:
    base = LatLon(theatre.campaign.base_latitude, theatre.campaign.base_longitude)
    zones = [zone for zone in target.zones.values() if zone.number > 1]
    points = tuple(LatLon(zone.latitude, zone.longitude) for zone in zones)
    return Route(base, points, target.name, target.type, lettering=theatre.lettering)


def every_route(theatre: Theatre) -> list[Route]:
    """One for each place, however many targets it has."""
    return list({target.name: route_to(theatre, target) for target in theatre.targets.values()}.values())


def plan_of(flight: Flight, year: int) -> Plan:
    covered = [zone.number for zone in flight.target.zones.values() if flight.is_covered(zone)]
    limited = flight.theatre.campaign.procedure == "day" and covered and max(covered) < flight.target.zone
    return Plan(
        route_to(flight.theatre, flight.target),
        flight.aircraft.art,
        max(covered) if limited else None,
        year=year,
        places=tuple(PlaceName(route.target, route.points[-1]) for route in every_route(flight.theatre)),
    )
