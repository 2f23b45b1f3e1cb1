"""Join each target to its route."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from bomber_campaign.charts.assembly.progress import Reading
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.schema.setting_rows import Campaign
from bomber_campaign.charts.schema.table_rows import RouteRow, TargetRow, Terrain, ZoneRule
from bomber_campaign.charts.theatre import Target, Zone
from bomber_campaign.english import country
from bomber_campaign.geography.projection import LatLon, Projection


def read_targets(reading: Reading, campaign: Campaign) -> dict[str, Target]:
    routes = _read_routes(reading, campaign)
    targets: dict[str, Target] = {}
    for row in reading.records(TargetRow):
        try:
            route = routes.get(reading.names.resolve("route", row.route or row.target))
        except ValueError as error:
            reading.report(row, "target", f"{row.target} has no route: routes.csv has {error}")
            continue
        if route:
            targets[row.target] = Target(row, route)
    return targets


def _read_routes(reading: Reading, campaign: Campaign) -> dict[str, list[Zone]]:
    rules = {rule.zone: rule for rule in reading.records(ZoneRule)}
    terrains = {terrain.terrain: terrain for terrain in reading.records(Terrain)}
    base = (campaign.base_latitude, campaign.base_longitude)
    home = Zone(1, (), 0, *base, ZoneRule(1), campaign.home, land=False, mountains=False, homeland=False)
    routes: dict[str, list[Zone]] = {}
    last: dict[str, RouteRow] = {}
    whole = _whole_routes(reading)
    positions = _positions(reading, LatLon(*base), whole)
    for row in sorted(reading.records(RouteRow), key=lambda row: row.zone):
        route = routes.setdefault(row.target, [home])
        if row.zone != route[-1].number + 1 and row.target in whole:
            whole.remove(row.target)
            reading.report(row, "zone", f"the route to {row.target} needs zone {route[-1].number + 1} here")
        route.append(_zone(row, positions[row], terrains, _rule(rules, row.zone)))
        last[row.target] = row
        if route[-1].mountains and (route[-2].mountains or row.or_over):
            reading.report(row, "over", "mountains fill one whole zone, and cannot follow other mountains")
    for name, route in routes.items():
        if route[-1].mountains and name in whole:
            reading.report(last[name], "over", "a target cannot be in the mountains")
    return routes


def _rule(rules: dict[int, ZoneRule], zone: int) -> ZoneRule:
    return next((rules[nearer] for nearer in range(zone, 1, -1) if nearer in rules), ZoneRule(1))


def _positions(reading: Reading, base: LatLon, whole: set[str]) -> dict[RouteRow, LatLon]:
    """Zones that are given none are spaced evenly, the shortest way, between those that are."""
    found: dict[RouteRow, LatLon] = {}
    behind: dict[str, LatLon] = {}
    waiting: defaultdict[str, list[RouteRow]] = defaultdict(list)
    for row in sorted(reading.records(RouteRow), key=lambda row: row.zone):
        if row.latitude is None or row.longitude is None:
            found[row] = base
            waiting[row.target].append(row)
            if row.latitude != row.longitude:
                blank = "latitude" if row.latitude is None else "longitude"
                reading.report(row, blank, "give both latitude and longitude, or neither")
            continue
        found[row] = LatLon(row.latitude, row.longitude)
        if between := waiting.pop(row.target, None):
            way = Projection(behind.get(row.target, base)).stops_before(found[row], len(between))
            found.update(zip(between, way, strict=True))
        behind[row.target] = found[row]
    for name, (*_, last) in waiting.items():
        if name in whole and last.latitude == last.longitude:
            reading.report(last, "latitude", f"the last zone needs the position of {name}")
    return found


def _whole_routes(reading: Reading) -> set[str]:
    """Those that have lost no row to a mistake that is already reported."""
    sound = Counter(row.target for row in reading.records(RouteRow))
    written = reading.merged.groups(RouteRow)
    return {
        name for name, rows in sound.items() if rows == len(written[fold(name),]) and ("",) not in written
    }


def _in_a_sentence(terrain: Terrain) -> str:
    if terrain.kind == "mountains":
        return f"the {terrain.terrain.removeprefix('The ').removeprefix('the ')}"
    return country(terrain.terrain)


def _zone(row: RouteRow, position: LatLon, terrains: dict[str, Terrain], rule: ZoneRule) -> Zone:
    below = tuple(terrains[name] for name in dict.fromkeys((row.over, row.or_over)) if name in terrains)
    return Zone(
        row.zone,
        below,
        row.wave_modifier,
        *position,
        replace(rule, rescued=row.rescued) if row.rescued else rule,
        " and ".join(_in_a_sentence(each) for each in below),
        land=any(each.kind == "land" and not each.friendly for each in below),
        mountains=any(each.kind == "mountains" for each in below),
        homeland=any(each.homeland for each in below),
    )
