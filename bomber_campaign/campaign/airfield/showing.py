"""A plan that has been worked out, put into the words and shapes of `view`."""

from collections.abc import Callable

from msgspec.structs import replace

from bomber_campaign.campaign.airfield import gap, incidents, men, repairs, seating, war, wishes
from bomber_campaign.campaign.airfield.ground import Airfield, Job, Recruit
from bomber_campaign.campaign.airfield.plan import Dilemma, GroundPlan, Purchase
from bomber_campaign.campaign.airfield.view import (
    Alternative,
    CrewView,
    GiftView,
    GroundView,
    HangarView,
    JobView,
    ManView,
    Matter,
    TargetDamage,
    TargetView,
)
from bomber_campaign.campaign.airfield.wishes import Wish
from bomber_campaign.campaign.portraits import Bearing, Portrait, bearing_of
from bomber_campaign.campaign.tour import Tour
from bomber_campaign.charts.chart import Effect
from bomber_campaign.charts.house.airfield_rows import AirfieldTables
from bomber_campaign.charts.theatre import Failure, Target
from bomber_campaign.english import capital, counted, listed, lower_first, number_word, plural, signed
from bomber_campaign.rules.forecast import distinctions, if_part_fails

Fill = Callable[[str], str]
"""Puts the names into a sentence that has slots for them."""
Words = Callable[[str], tuple[str, str]]
"""An answer's name and meaning."""

_FAULTS = {
    "off_target": "cannot bomb on target",
    "no_evasion": "no evasive action",
    "no_navigation": "slow when alone",
    "no_intercom": "guns hard to aim",
    "no_radio": "no call for rescue",
    "no_feathering": "a runaway means bailing out",
    "no_engine_extinguishers": "an engine fire means bailing out",
}
_ROLLED_FOR = {
    "B-1": "fighters",
    "B-2": "fighters",
    "G-5": "cover",
    "G-8": "rescue at sea",
    "G-9": "landing",
    "G-10": "ditching",
    "M-1": "gunnery",
    "M-2": "damage to fighters",
    "O-2": "flak",
    "O-6": "bomb run",
}
_AWAY = {"wounds": "Misses {raids}", "evading": "Evading: back in {raids}", "duty": "Away for {raids}"}


def target_damage(tour: Tour, airfield: Airfield | None = None) -> tuple[TargetDamage, ...]:
    targets = (airfield or tour.airfield).targets
    shown = []
    for key, each in ((key, each) for key, each in targets.items() if key in tour.theatre.targets):
        words = [f"{each.percent}% damaged"] * bool(each.percent)
        words += [f"knocked out for {counted(each.knocked_out, 'raid')}"] * bool(each.knocked_out)
        words += ["on the alert"] * bool(each.alert)
        state = f"{each.name}: {listed(words)}"
        shown.append(
            TargetDamage(tour.theatre.targets[key], each.percent, each.knocked_out, each.alert > 0, state)
        )
    return tuple(shown)


class Showing:
    """`planned` is the tour with the plan carried out, and `tour` the same before."""

    def __init__(self, plan: GroundPlan, tour: Tour, planned: Tour, fill: Fill) -> None:
        self._plan, self._ground, self._tour, self._planned, self._fill = (
            plan,
            plan.ground,
            tour,
            planned,
            fill,
        )
        self._decided = {(each.kind, each.man, each.crew): each for each in plan.decisions}

    def view(self) -> GroundView:
        ground, tour = self._ground, self._planned
        off_duty = [his for his, man in ground.men.items() if not man.on_duty]
        resting = [
            his for his in off_duty if ground.men[his].away and ground.fettle(his).absence not in _AWAY
        ]
        view = GroundView(
            ground.number,
            (tour.orders and tour.orders.date) or ground.date,
            {crew: self._crew(crew) for crew in tour.formation},
            tuple(self._man(his) for his in off_duty if not ground.men[his].away),
            tuple(map(self._man, resting)),
            self._summary(len(resting)),
            hospital=tuple(self._man(his) for his in off_duty if ground.men[his].away and his not in resting),
        )
        return self._with_the_airfield(view, self._plan.tables) if tour.has_airfield else view

    def _with_the_airfield(self, view: GroundView, tables: AirfieldTables) -> GroundView:
        plan, figures = self._plan, tables.figures
        target, place = self._decided[wishes.TARGET, 0, 0], self._decided.get((wishes.PLACE, 0, 0))
        rests = [each for each in plan.decisions if (each.kind, each.chosen) == (wishes.REST, seating.REST)]
        advised = [tables.favours[each.favour].row.name.lower() for each in plan.purchases if each.suggested]
        return replace(
            view,
            airfield=True,
            rests=tuple(map(self._rest, rests)),
            incident=self._incident(),
            replacements=tuple(map(self._replacement, self._ground.drafts)),
            targets=tuple(self._target(target, plan.theatre.targets[key]) for key in target.answers),
            target_reason=target.reason,
            place=place and self._matter(place, "Where do we fly?", "", _place_in_words),
            favours=plan.airfield.favours + sum(each.cost for each in plan.purchases if each.bought),
            favours_left=plan.airfield.favours,
            favours_reason=f"Worth a favour tomorrow: {listed(list(dict.fromkeys(advised)))}."
            if advised
            else "Nothing is worth a favour tomorrow: keep them for a harder raid.",
            damage=target_damage(self._tour, plan.airfield),
            strain_rule=f"{plan.target.name} adds {men.strain_of_target(figures, plan.target)} strain, "
            f"and a rest takes off {figures.rest}. At {figures.tired_at} he is tired, and at "
            f"{figures.spent_at} he is spent.",
            tired_at=figures.tired_at,
            spent_at=figures.spent_at,
        )

    def _summary(self, resting: int) -> str:
        plan, ground = self._plan, self._ground
        flying = [his for his, man in ground.men.items() if man.on_duty]
        nerves, own = [plan.nerve(his) for his in flying], set(plan.nights) - plan.in_spare
        broken = sum(len(repairs.failed_parts(plan.nights[crew].left)) for crew in own)
        counts = [
            (nerves.count("spent"), "man spent", "men spent"),
            (nerves.count("tired"), "man tired", "men tired"),
            (sum(ground.fettle(his).hurt for his in flying), "man flying hurt", "men flying hurt"),
            (resting, "man resting", "men resting"),
            (broken, "thing still broken", "things still broken"),
            (
                sum(repairs.holes_in(plan.nights[crew].left) for crew in own),
                "hole unpatched",
                "holes unpatched",
            ),
            (len(plan.in_spare), "crew in the spare ship", "crews in spare ships"),
        ]
        troubles = listed([f"{number_word(n)} {plural(n, one, many)}" for n, one, many in counts if n])
        where = f"{plan.target.name} tomorrow" if plan.target_id else "Ready for the briefing"
        return f"{where}, with {troubles or 'every man at his station'}."

    def _matter(self, decision: Dilemma, title: str, text: str, words: Words, *whom: int) -> Matter:
        alternatives = tuple(_alternative(decision, each, *words(each)) for each in decision.answers)
        return Matter(
            decision.kind, title, text, alternatives, decision.reason, decision.wished, whom, decision.crew
        )

    def _surname(self, his: int) -> str:
        return self._planned.men[his].surname

    def _crew(self, crew: int) -> CrewView:
        tour = self._planned
        stations = {role: self._man(man.id or 0) for role, man in tour.crew_of(crew).items()}
        view = CrewView(crew, tour.bomber_of(crew), tour.type_of(crew), stations)
        if not tour.has_airfield:
            return view
        order = list(self._plan.tables.favours)
        theirs = [each for each in self._plan.purchases if each.crew in (0, crew)]
        theirs.sort(key=lambda each: order.index(each.favour))
        return replace(view, hangar=self._hangar(crew), favours=tuple(map(self._favour, theirs)))

    def _man(self, his: int) -> ManView:
        plan, ground, tour = self._plan, self._ground, self._planned
        man, career, fettle = tour.men[his], tour.career_of(tour.men[his]), ground.fettle(his)
        movable = his < ground.next_id and seating.can_fly(ground, his)
        stations = ((crew, each) for crew in tour.formation for each in plan.aircraft(crew).crew.values())
        view = ManView(
            man,
            tour.portrait(man),
            capital(man.trade),
            career.missions,
            career.kills,
            tuple(
                (crew, each.station) for crew, each in stations if movable and seating.suits(man, crew, each)
            ),
            self._note(his),
            hurt=fettle.hurt and man.on_duty,
            fly=wishes.seat(his, man.crew_id, man.role) if movable and man.away and man.crew_id else None,
            rest=wishes.rest(his) if movable and man.on_duty else None,
        )
        if not tour.has_airfield:
            return view
        rows, offer = plan.tables.gifts, self._decided.get((wishes.GIFT, his, 0))
        gifts = (rows[gift].row for gift in fettle.gifts if gift in rows)
        return replace(
            view,
            portrait=replace(view.portrait, bearing=self._bearing(his)),
            strain=fettle.strain,
            nerve=plan.nerve(his),
            nerve_costs=self._nerve_costs(his),
            gifts=tuple(GiftView(capital(row.name), row.short, row.meaning) for row in gifts),
            gift=offer
            and self._matter(
                offer,
                f"A gift for {man.surname}",
                f"After {counted(career.missions, tour.info.mission_word)} he has learned something.",
                lambda gift: (capital(rows[gift].row.name), rows[gift].row.meaning),
                his,
            ),
        )

    def _bearing(self, his: int) -> Bearing:
        fettle, away, nerve = self._ground.fettle(his), self._ground.men[his].away, self._plan.nerve(his)
        if fettle.hurt or (fettle.absence == "wounds" and away):
            return "bandaged" if away > 1 else "plaster"
        return "spent" if nerve == "spent" else "tired" if nerve == "tired" else "fresh"

    def _nerve_costs(self, his: int) -> str:
        plan, nerve = self._plan, self._plan.nerve(his)
        trade = plan.tables.trades.get(plan.trade_of(his))
        costs = [trade.row.tired_means] if trade and nerve in ("tired", "spent") else []
        costs += ["he flies as if twice wounded"] * (nerve == "spent")
        return f"{capital(nerve)}: {'; '.join(reversed(costs))}." if costs else ""

    def _note(self, his: int) -> str:
        ground, man, fettle = self._ground, self._ground.men[his], self._ground.fettle(his)
        if man.away:
            if fettle.absence == "wounds" and man.away == 1:
                return "1 raid, or fly hurt"
            return _AWAY.get(fettle.absence, "Resting").format(raids=counted(man.away, "raid"))
        if fettle.hurt:
            return "Flies with a light wound"
        if owners := seating.owners_away(ground, man.crew_id, man.role):
            return f"Stands in for {self._surname(owners[0])}"
        if not self._planned.has_airfield:
            return "New" if his >= ground.next_id else ""
        due = men.gift_missions(self._plan.tables.figures)[fettle.gifts_passed :]
        wait = max(1, due[0] - ground.flown.get(his, 0)) if due else 0
        return f"{'Next' if fettle.gifts else 'First'} gift in {counted(wait, 'raid')}" if wait else ""

    def _rest(self, decision: Dilemma) -> Matter:
        his, man, figures = decision.man, self._ground.men[decision.man], self._plan.tables.figures
        relief = self._planned.crew_of(decision.crew)[man.role]
        name, rested = self._surname(his), max(0, self._ground.fettle(his).strain - figures.rest)
        new = "a new man, " * ((relief.id or 0) >= self._ground.next_id)
        alternatives = (
            Alternative(f"Rest {name}", f"Rested, his strain is {rested}.", wishes.rest(his), True, True),
            Alternative(f"Fly {name}", self._nerve_costs(his), wishes.seat(his, decision.crew, man.role)),
        )
        title = f"Rest {name}, and fly {new}{relief.surname}{',' * bool(new)} as {man.job.lower()}."
        text = " ".join(each.meaning for each in reversed(alternatives))
        return Matter(wishes.REST, title, text, alternatives, decision.reason, men=(his,), crew=decision.crew)

    def _incident(self) -> Matter | None:
        happened, decision = self._ground.happened, self._decided.get((wishes.INCIDENT, 0, 0))
        if happened is None or decision is None:
            return None
        incident = self._plan.tables.incidents[happened.incident]
        whom = {"man": happened.man, "other": happened.other}
        names = {"crew": "the whole crew", **{key: self._surname(his) for key, his in whom.items() if his}}

        def words(answer: str) -> tuple[str, str]:
            costs = filter(None, (_effect_in_words(effect, names) for effect in incident.answers[answer]))
            return getattr(incident.row, answer), f"{capital('; '.join(costs) or 'nothing comes of it')}."

        story = self._fill(incidents.with_slots(self._ground, happened, incident.row.story))
        matter = self._matter(decision, incident.row.title, story, words, *filter(None, whom.values()))
        return replace(matter, crew=happened.crew)

    def _replacement(self, draft: list[Recruit]) -> Matter:
        first, many = self._tour.men[draft[0].man], len(draft) > 1
        favours = counted(men.favours_brought(self._plan.tables.figures, draft), "favour")
        words = {
            men.GIFTED: ("Novices with gifts" if many else "A novice with a gift", self._gifts_of(draft)),
            men.SURVIVOR: (
                "Survivors of other crews" if many else "A survivor of another crew",
                self._records_of(draft),
            ),
            men.PLAIN: ("Plain novices" if many else "A plain novice", f"You are owed {favours} for it."),
        }
        post = first.job.lower() if first.crew_id else f"spare {first.trade}"
        title = f"A draft of {number_word(len(draft))}" if many else f"A new {post}: {first.name}"
        decision, whom = self._decided[wishes.REPLACEMENT, draft[0].man, 0], (each.man for each in draft)
        matter = self._matter(decision, title, "Whom do you ask for?", words.__getitem__, *whom)
        faces = [tuple(self._face(each, kind) for each in draft) for kind in decision.answers]
        shown = (replace(each, faces=theirs) for each, theirs in zip(matter.alternatives, faces, strict=True))
        return replace(matter, alternatives=tuple(shown), crew=first.crew_id or 0)

    def _face(self, recruit: Recruit, kind: str) -> Portrait:
        bearing = bearing_of(recruit.missions * (kind == men.SURVIVOR), self._tour.info.length)
        return self._tour.gallery.portrait(self._tour.men[recruit.man], bearing)

    def _gifts_of(self, draft: list[Recruit]) -> str:
        gifts = self._plan.tables.gifts
        rows = {self._surname(each.man): gifts[each.gift].row for each in draft if each.gift in gifts}
        if len(draft) > 1:
            return f"{'; '.join(f'{name}: {lower_first(row.short)}' for name, row in rows.items())}."
        return next((f"{capital(row.name)}: {row.meaning}" for row in rows.values()), "He has none to bring.")

    def _records_of(self, draft: list[Recruit]) -> str:
        figures, word = self._plan.theatre.figures, self._tour.info.mission_word
        earned = [distinctions(figures, each.missions, each.kills) for each in draft]
        if len(draft) == 1:
            his = draft[0]
            record = listed([counted(his.missions, word), *[counted(his.kills, "kill")] * bool(his.kills)])
            return f"{record}{f' ({listed(earned[0])})' * bool(earned[0])}, and strain {his.strain}."
        named = [
            f"{self._surname(each.man)} ({listed(its)})"
            for each, its in zip(draft, earned, strict=True)
            if its
        ]
        flown, strain = (sorted(getattr(each, what) for each in draft) for what in ("missions", "strain"))
        spread = f"{flown[0]} to {counted(flown[-1], word)} each, and strain {strain[0]} to {strain[-1]}."
        return f"{spread} {listed(named)}." if named else spread

    def _target(self, decision: Dilemma, target: Target) -> TargetView:
        plan, figures = self._plan, self._plan.tables.figures
        bombed, cover = (
            plan.airfield.targets.get(target.id),
            war.cover_along(self._ground, plan.theatre, target),
        )
        covered = sum(level != "none" for level in cover)
        escort = "all the way" if covered == len(cover) else f"to zone {covered + 1}"
        facts = [capital(target.type), f"zone {target.zone}"]
        facts += [f"escort {escort}" if covered else "no escort"] * bool(cover)
        effect = plan.tables.knock_outs.get(war.knock_out_of(plan.tables, target))
        damage = (
            f"{war.still_needed(figures, bombed)}% knocks it out{f': {effect.row.name}' if effect else ''}"
        )
        if bombed and bombed.knocked_out > 1:
            damage = f"Knocked out already, for {counted(bombed.knocked_out, 'more raid')}"
        reward = f"A victory earns {counted(war.favours_for_victory(figures, target), 'favour')}"
        price, strain = war.price_of_target(plan, target.id), men.strain_of_target(figures, target)
        warnings = [f"costs {counted(price, 'favour')}"] * bool(price)
        warnings += [f"raided lately: flak {signed(figures.alert_flak)}"] * war.is_alert(
            plan.airfield, target
        )
        warnings += [f"strain {signed(strain)}"] * (strain > figures.mission_strain)
        alternative = _alternative(decision, target.id, target.name, " · ".join(facts))
        report = plan.tables.intelligence.get(war.intelligence_of(plan, target.id))
        known = report.row.name if report else ""
        on = dict.fromkeys(
            _in_brief(each) for each in (report.effects if report else ()) if each.verb == "modify"
        )
        intelligence = known and capital(": ".join(filter(None, (known, ", ".join(on)))))
        return TargetView(target, alternative, damage, reward, capital(" · ".join(warnings)), intelligence)

    def _favour(self, purchase: Purchase) -> Alternative:
        plan, favour = self._plan, self._plan.tables.favours[purchase.favour]
        wish, meaning = (
            Wish(wishes.FAVOUR, purchase.favour, crew=purchase.crew, refused=purchase.bought),
            favour.row.meaning,
        )
        if favour.has("target"):
            offered = war.targets_on_offer(plan)
            wish = Wish(wishes.TARGET, offered[0 if purchase.bought else -1])
            meaning = plan.theatre.targets[offered[-1]].name
        meaning += f" (costs {purchase.cost})" * (purchase.cost > 1)
        detail = f"{favour.row.detail} It costs {counted(purchase.cost, 'favour')}.".strip()
        return Alternative(
            favour.row.name, meaning, wish, purchase.bought, purchase.suggested, purchase.barred, detail
        )

    def _hangar(self, crew: int) -> HangarView:
        plan, night, theirs = self._plan, self._plan.nights[crew], self._ground.airfield.hangars[crew]
        own = next(each for each in self._tour.aircraft if each.id == theirs.own)
        ship, left = self._decided[wishes.SHIP, 0, crew], {job.id for job in night.left}
        broken, fits = len(repairs.failed_parts(night.left)), plan.tables.fits
        state = f"Flies with {number_word(broken)} {plural(broken, 'thing')} broken" if broken else ""
        if holes := repairs.holes_in(night.left):
            state = state or f"Flies with {counted(holes, 'hole')}"
        verdict = (
            "Grounded" if ship.barred else state or ("Fit to fly by dawn" if night.jobs else "Fit to fly")
        )
        snag = [
            f"{self._part(crew, part)} out: {self._if_broken(crew, part)}"
            for part in repairs.snag_of(plan, crew)
        ]
        ships = {
            repairs.OWN: (own.name, verdict),
            repairs.SPARE: (gap.spare_ship(self._tour, self._ground, crew).name, "".join(snag) or "No snag"),
        }

        def fit(key: str) -> tuple[str, str]:
            if key not in fits:
                return "As built", "Nothing is added, and nothing taken out."
            return fits[key].row.name, f"{fits[key].row.gives} {fits[key].row.costs}"

        spare_hours = f"{counted(night.hours_left, 'hour')} will be left over."
        return HangarView(
            own,
            tuple(self._job(crew, job, job.id not in left) for job in night.jobs),
            night.hours,
            verdict,
            bool(ship.barred),
            "Whatever grounds her comes first, and then what saves most for the time that it takes.",
            self._matter(ship, "Which bomber flies?", "", ships.__getitem__),
            self._matter(self._decided[wishes.FIT, 0, crew], "Her fit", spare_hours, fit),
        )

    def _part(self, crew: int, part: str) -> str:
        guns, theatre = self._plan.aircraft(crew).guns, self._plan.theatre_of(crew)
        return guns[part].name if part in guns else theatre.parts[part].name

    def _if_broken(self, crew: int, part: str) -> str:
        theatre = self._plan.theatre_of(crew)
        if part in theatre.all_guns:
            return "cannot fire"
        costs = [cost for failure in if_part_fails(theatre, part, ())[""] for cost in _costs_of(failure)]
        return ", ".join(dict.fromkeys(costs)) or "no harm by itself"

    def _job(self, crew: int, job: Job, done: bool) -> JobView:
        plan, aircraft = self._plan, self._plan.aircraft(crew)
        grounds = repairs.grounds_her(plan, crew, job)
        view = JobView(job.id, "Oxygen supply", job.hours, done, grounds, "or she is grounded")
        match job.kind:
            case "engine":
                return replace(view, name=f"Change engine {job.what}", engine=int(job.what))
            case "oil":
                return replace(view, name=f"Oil leak, engine {job.what}", engine=int(job.what))
            case "fuel":
                side = job.what.partition(" ")[0]
                wing = next((key for key, each in aircraft.sections.items() if each.wing == side), "")
                return replace(view, name=f"Leak, {job.what} tank", section=wing)
            case "holes":
                where = aircraft.sections[job.what].name if job.what in aircraft.sections else job.what
                holes = (
                    f"{counted(job.count, 'hole')}; over {plan.tables.figures.most_holes} in all ground her"
                )
                return replace(view, name=f"Patch the {where.lower()}", if_left=holes, section=job.what)
            case "oxygen":
                return view
        gun, row = aircraft.guns.get(job.what), plan.tables.repairs.get(job.what)
        section = aircraft.stations[gun.station].section if gun else row.section if row else ""
        view = replace(view, name=self._part(crew, job.what), section=section, part=job.what)
        if job.kind == "hits":
            limit = plan.theatre_of(crew).parts[job.what].hits
            return replace(view, if_left=f"{counted(job.count, 'hit')} of {limit}")
        return view if grounds else replace(view, if_left=self._if_broken(crew, job.what))


def _alternative(decision: Dilemma, answer: str, name: str, meaning: str) -> Alternative:
    wish = Wish(decision.kind, answer, decision.man, decision.crew)
    chosen, suggested = answer == decision.chosen, answer == decision.suggested
    return Alternative(name, meaning, wish, chosen, suggested, decision.barred.get(answer, ""))


def _costs_of(failure: Failure) -> list[str]:
    row = failure.row
    points = {"bomb run": row.bomb_run, "landing": row.landing, "ditching": row.ditching}
    costs = [f"{what} {signed(value)}" for what, value in points.items() if value]
    faults = [each.words[0] for each in failure.effects if each.verb == "fault"]
    starved = ["few bursts left" for each in failure.effects if each.verb == "starve"]
    return [*(_FAULTS[fault] for fault in faults if fault in _FAULTS), *costs, *starved]


def _place_in_words(place: str) -> tuple[str, str]:
    position, _, squadron = place.partition("/")
    where = {"lead": "lead bomber", "middle": "in the middle", "tail": "tail bomber"}
    words = [*[where.get(position, "")] * bool(position), *[f"{squadron} squadron"] * bool(squadron)]
    exposed = "An extra fighter joins each wave." if position in ("lead", "tail") else ""
    return capital(", ".join(words)), exposed


def _in_brief(modify: Effect) -> str:
    chart = modify.words[0]
    return f"{_ROLLED_FOR.get(chart, chart)} {signed(modify.numbers[0])}"


def _effect_in_words(effect: Effect, names: dict[str, str]) -> str:
    number = effect.numbers[0] if effect.numbers else 0
    match effect.verb, *effect.words:
        case "strain", whom:
            return f"strain {signed(number)} for {names[whom]}"
        case "away", whom:
            return f"{names[whom]} misses {counted(number, 'raid')}"
        case "hurt", whom:
            return f"{names[whom]} flies with a light wound"
        case ("hours",):
            return f"{counted(abs(number), 'hour')} {'more' if number > 0 else 'less'} in the hangar"
        case ("favours",):
            return f"{'earns' if number > 0 else 'costs'} {counted(abs(number), 'favour')}"
        case "modify", _:
            return f"{_in_brief(effect)} tomorrow"
        case "if", conditions:
            return f"only if {conditions}"
        case ("ammunition",):
            return f"ammunition {signed(number)}%"
    return ""
