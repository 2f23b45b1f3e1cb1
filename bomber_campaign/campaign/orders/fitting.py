"""Whether an order can be flown under a campaign's rules, and what it then gives each flight."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from bomber_campaign.campaign.orders.field_order import BadOrder, Fault, FieldOrder, Key, dice_seed
from bomber_campaign.campaign.roster import Bomber
from bomber_campaign.campaign.squadron import LEAD, TAIL, places_in
from bomber_campaign.charts.house.choosing import check_options
from bomber_campaign.charts.loader import load_theatre
from bomber_campaign.charts.mods import Mod
from bomber_campaign.charts.problems import no_such
from bomber_campaign.charts.reading.campaign_folders import theatre_ids
from bomber_campaign.charts.reading.cells import fold
from bomber_campaign.charts.theatre import Target, Theatre
from bomber_campaign.english import listed
from bomber_campaign.rules.flight import given
from bomber_campaign.rules.flight.briefing import find_target
from bomber_campaign.rules.flight.turn import PROCEDURES
from bomber_campaign.rules.state import Flight, Given

_THE_WAR = 1939, 1945


def blank_order(theatre: Theatre, mods: Sequence[Mod] = ()) -> FieldOrder:
    """One for those rules, that sets nothing."""
    return FieldOrder(theatre=theatre.id, options=theatre.ticked, mods=tuple(mod.name for mod in mods))


def theatre_for(order: FieldOrder, mods: Sequence[Mod] = ()) -> Theatre:
    """The rules that it names, with these mods. Raises BadOrder, or BadTables for a fault of the mods'."""
    _refuse(_other_mods(order, mods))
    if order.theatre not in (known := theatre_ids(mods)):
        raise BadOrder([Fault(("theatre",), no_such("campaign", order.theatre, known))])
    theatre = load_theatre(order.theatre, mods)
    _refuse(_no_such_aircraft(order, theatre))
    theatre = theatre.flying(order.aircraft)
    _refuse(_bad_options(order, theatre))
    return theatre.under(order.options)


def fit(order: FieldOrder, theatre: Theatre | None = None, mods: Sequence[Mod] = ()) -> FieldOrder:
    """The order with its target as the tables spell it. Raises BadOrder if it cannot be flown.

    `theatre` is that of the tour that is to fly it; without one, it is flown under the rules that it names.
    """
    if theatre is None:
        theatre = theatre_for(order, mods)
    elif order.theatre != theatre.id:
        raise BadOrder([Fault(("theatre",), _other_campaign(order, theatre, mods))])
    else:
        _refuse(_other_mods(order, mods), _no_such_aircraft(order, theatre), _other_options(order, theatre))
    targets, faults = list(theatre.targets.values()), []
    if order.target:
        try:
            targets = [_target(theatre, order.target)]
            order = replace(order, target=targets[0].id)
        except LookupError as error:
            faults.append(Fault(("target",), str(error)))
    _refuse(iter(faults), _bad_date(order, theatre), _by_night(order, theatre), _off_route(order, targets))
    return order


def fit_bombers(order: FieldOrder, bombers: Sequence[Bomber]) -> None:
    """Raises BadOrder unless a tour's bombers, given from lead to tail, can all obey it."""
    others = [each.type for each in bombers if fold(order.aircraft) not in ("", fold(each.type))]
    if others:
        cause = f"the order is for the {order.aircraft}, and this tour flies the {others[0]}"
        raise BadOrder([Fault(("aircraft",), cause)])
    if len(bombers) > 1:
        _refuse(_out_of_formation(order, [each.name for each in bombers]))


def formed_up(order: FieldOrder, bombers: Mapping[int, str]) -> list[int]:
    """A squadron's crews from lead to tail: as `bombers` has them, but for those whom the order places."""
    wanted = {crew: order.slot_of(name).place for crew, name in bombers.items()}
    free = [crew for crew, place in wanted.items() if not place]
    for end, index in ((LEAD, 0), (TAIL, -1)):
        if free and end not in wanted.values():
            wanted[free.pop(index)] = end
    return sorted(bombers, key=lambda crew: {LEAD: -1, TAIL: 1}.get(wanted[crew], 0))


def obey(order: FieldOrder, flight: Flight, bomber: str, fellows: Sequence[str] = ()) -> None:
    """Give a new flight an order that fits. `fellows` fly with her, and so share her squadron."""
    weather, slot = order.weather, order.slot_of(bomber, fellows)
    words = {
        given.TARGET: order.target,
        given.DATE: str(order.date or ""),
        given.DICE: "" if order.seed is None else dice_seed(order.seed, bomber),
        given.PLACE: slot.place,
        given.SQUADRON: slot.squadron,
        given.TARGET_WEATHER: weather.target,
        given.BASE_WEATHER: weather.base,
        given.ALPS_WEATHER: weather.alps,
        **{given.cover_in(zone, leg == "out"): level for leg, zone, level in order.cover},
    }
    flight.given |= {what: Given(word, given.BY_ORDER) for what, word in words.items() if word}
    flight.date, flight.briefed_as = order.date or flight.date, order.mission or 0
    flight.target_known &= not order.target


def _refuse(*found: Iterator[Fault]) -> None:
    if faults := [fault for each in found for fault in each]:
        raise BadOrder(faults)


def _target(theatre: Theatre, name: str) -> Target:
    """An id comes before a name, which several targets may share."""
    by_id = (target for target in theatre.targets.values() if fold(target.id) == fold(name))
    return next(by_id, None) or find_target(theatre, name)


def _other_campaign(order: FieldOrder, theatre: Theatre, mods: Sequence[Mod]) -> str:
    if order.theatre in (known := theatre_ids(mods)) or order.mods:
        return f"the order is for the campaign {order.theatre}, and this is {theatre.id}"
    return no_such("campaign", order.theatre, known)


def _other_mods(order: FieldOrder, mods: Sequence[Mod]) -> Iterator[Fault]:
    names = [mod.name for mod in mods]
    if order.mods is not None and [*map(fold, order.mods)] != [*map(fold, names)]:
        wanted, used = listed(order.mods) or "no mod", listed(names) or "none"
        yield Fault(("mods",), f"the order is flown with {wanted}, and the mods in use are: {used}")


def _no_such_aircraft(order: FieldOrder, theatre: Theatre) -> Iterator[Fault]:
    if order.aircraft and fold(order.aircraft) not in map(fold, theatre.types):
        yield Fault(("aircraft",), no_such("aircraft", order.aircraft, theatre.types))


def _bad_options(order: FieldOrder, theatre: Theatre) -> Iterator[Fault]:
    try:
        check_options(theatre.house, order.options)
    except ValueError as error:
        yield Fault(("options",), str(error))


def _other_options(order: FieldOrder, theatre: Theatre) -> Iterator[Fault]:
    """Those that change nothing in this campaign, or are always in force, do not count."""
    house = theatre.house
    counting = [option for option in house.applying if not house.options[option].always]
    wanted, ticked = ([each for each in counting if each in its] for its in (order.options, theatre.ticked))
    if faults := list(_bad_options(order, theatre)):
        yield from faults
    elif wanted != ticked:
        rules = f"with {listed(wanted)}" if wanted else "with no options"
        cause = f"the order is flown {rules}, and the options in use are: {listed(ticked) or 'none'}"
        yield Fault(("options",), cause)


def _bad_date(order: FieldOrder, theatre: Theatre) -> Iterator[Fault]:
    campaign = theatre.campaign
    first, last = min(campaign.first_year, _THE_WAR[0]), max(campaign.last_year, _THE_WAR[1])
    if order.date and not first <= order.date.year <= last:
        yield Fault(("date",), f"the date must be in a year from {first} to {last}")


def _by_night(order: FieldOrder, theatre: Theatre) -> Iterator[Fault]:
    procedure = PROCEDURES[theatre.campaign.procedure]
    if not procedure.form_up:
        slots: list[tuple[Key, object]] = [(("bomber", at), slot) for at, slot in enumerate(order.bomber)]
        for key, holder in [((), order), *slots]:
            for what in (each for each in ("place", "squadron") if getattr(holder, each)):
                yield Fault((*key, what), f"there is no formation by night, and so no {what} to set")
    if not procedure.find_cover and any(order.cover):
        yield Fault(("cover",), "there is no fighter cover by night")


def _off_route(order: FieldOrder, targets: Sequence[Target]) -> Iterator[Fault]:
    """`targets` are all that it may turn out to be for."""
    last = max(target.zone for target in targets)
    route = f"the route to {targets[0].name}" if len(targets) == 1 else "this campaign"
    for leg, zone, _ in order.cover:
        if not 1 < zone <= last:
            cause = f"cover cannot be set in zone {zone}: {route} has it in zones 2 to {last}"
            yield Fault(("cover", leg, str(zone)), cause)
    if order.weather.alps and not any(map(crosses_mountains, targets)):
        yield Fault(("weather", "alps"), f"{route} has no mountains to cross")


def crosses_mountains(target: Target) -> bool:
    return any(zone.mountains for zone in target.zones.values())


def _out_of_formation(order: FieldOrder, names: Sequence[str]) -> Iterator[Fault]:
    """A tour's own bombers fly in one squadron, with one lead and one tail."""
    slots = [order.slot_of(name) for name in names]
    if len({slot.squadron for slot in slots} - {""}) > 1:
        yield Fault(("bomber",), "this tour's bombers fly together, and cannot be in different squadrons")
    for crew, place in places_in(formed_up(order, dict(enumerate(names)))).items():
        if slots[crew].place not in ("", place):
            cause = f"this tour's bombers have one lead and one tail, so {names[crew]} cannot be given the"
            yield Fault(("place" if order.place else "bomber",), f"{cause} {slots[crew].place} place")
