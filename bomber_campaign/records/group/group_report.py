"""The group's report of one raid, as a document and as data. The data's field names are public."""

from msgspec.structs import asdict, replace

from bomber_campaign.campaign.post.mission_return import Return
from bomber_campaign.campaign.post.return_reader import Unverified
from bomber_campaign.campaign.post.verifying import Verifier
from bomber_campaign.english import capital, listed, number_word, plural, spelled
from bomber_campaign.records.group.bulletin import Bulletin, Row
from bomber_campaign.records.group.collation import BomberScore, Collation, Received, Totals
from bomber_campaign.records.group.forum_posts import (
    how_flown,
    order_facts,
    own_words,
    raid_title,
    route_ordered,
    subtitle_of,
    target_for,
)
from bomber_campaign.records.group.retelling import Retold, retell
from bomber_campaign.records.reports.document import Document, Passage, ReportSection, ReportTable
from bomber_campaign.records.reports.raid_report import results_in_words

_FLOWN = ("pilot", "aircraft", "typed_dice", "rewinds", "words")
_COLUMNS = ["name", "file", "verified", "reason", *BomberScore.__struct_fields__, *_FLOWN]
_NOT_REPORTED = "No return has come in."
_UNTOLD = "She was verified under an earlier release or mod, whose rules are needed to tell her story."


def group_bulletin(collation: Collation) -> Bulletin:
    order, bombers = collation.order, [_data(each) for each in collation.received]
    silent = [{"name": name, "verified": False, "reason": _NOT_REPORTED} for name in collation.silent]
    whole = {
        "group": order.group,
        "raid": order.raid,
        "theatre": order.theatre,
        "target": target_for(collation.verifier).name,
        "date": order.date,
        "result": collation.totals.result,
        "bombers": bombers,
        "missing": collation.missing,
        "totals": collation.totals,
    }
    return Bulletin(lambda: group_report(collation), _COLUMNS, [*bombers, *silent], whole)


def group_report(collation: Collation) -> Document:
    rules, totals, verified = collation.verifier, collation.totals, collation.verified
    left_out = [Passage(each.reason, f"{_named(each)}:") for each in collation.left_out]
    silent = [Passage(f"{listed(collation.silent)}.")]
    return Document(
        kind="Group's report",
        title=raid_title(collation.order, target_for(rules).name),
        subtitle=subtitle_of(rules),
        stamp=capital(totals.result or "No returns"),
        summary=summary_of(collation),
        facts=[*total_facts(totals), *order_facts(rules)],
        routes=[route_ordered(rules, totals.result)],
        sections=[
            *[ReportSection(heading="The bombers", table=_board(verified, totals))] * bool(verified),
            *[ReportSection(heading="Not reported", paragraphs=silent)] * bool(collation.silent),
            *[ReportSection(heading="Left out of the totals", items=left_out)] * bool(left_out),
            *(section for sent, score in verified for section in _chapter(rules, sent, score)),
        ],
    )


def summary_of(collation: Collation) -> str:
    totals, target = collation.totals, target_for(collation.verifier).name
    if not totals.bombers:
        return "No return has been verified yet."
    flew = f"{capital(number_word(totals.bombers))} {plural(totals.bombers, 'bomber')} took off for {target}"
    bombed = (
        f"{spelled(totals.bombed)} bombed"
        if totals.bombers > 1
        else "bombed" * totals.bombed or "did not bomb"
    )
    mean = f", with {totals.bomb_percent}% of the bombs within 1,000 feet" * bool(totals.bombed)
    claims = f"The gunners claim {number_word(totals.claims)} {plural(totals.claims, 'fighter')}."
    aircraft = f"{number_word(totals.aircraft_lost)} aircraft"
    men = f"{number_word(totals.men_lost)} {plural(totals.men_lost, 'man', 'men')}"
    cost = f"It cost {aircraft} and {men}." if totals.aircraft_lost or totals.men_lost else "All came home."
    return f"{flew} and {bombed}{mean}. {claims} {cost}"


def total_facts(totals: Totals) -> list[Passage]:
    facts = {
        "Results": results_of(totals),
        "Bombing": f"{totals.bomb_percent}%, the mean of {totals.bombed}" if totals.bombed else "No drop",
        "Claims": str(totals.claims),
        "Aircraft lost": f"{totals.aircraft_lost} of {totals.bombers}",
        "Casualties": casualties(totals),
    }
    return [Passage(text, name) for name, text in facts.items() if totals.bombers]


def results_of(totals: Totals) -> str:
    return results_in_words(totals.victories, totals.draws, totals.defeats)


def casualties(of: BomberScore | Totals) -> str:
    counts = {"dead": of.dead, "captured": of.prisoners, "invalided": of.invalided, "wounded": of.wounded}
    return ", ".join(f"{count} {words}" for words, count in counts.items() if count) or "None"


def percent(figure: int | None) -> str:
    return "No drop" if figure is None else f"{figure}%"


def result_of(score: BomberScore) -> str:
    return capital(score.result) + ", not counted" * (not score.counts)


def her_facts(rules: Verifier, sent: Return, score: BomberScore) -> list[Passage]:
    facts = {
        "Bombing": percent(score.bomb_percent),
        "Claims": str(score.claims),
        "Damage": score.damage,
        "Aircraft": f"{sent.bomber.type}. {score.ending}",
        "Casualties": casualties(score),
        "How flown": how_flown(rules.order, sent),
    }
    return [Passage(text, name) for name, text in facts.items()]


def her_story(rules: Verifier, sent: Return) -> Retold:
    try:
        return retell(rules, sent)
    except Unverified:
        return Retold(_UNTOLD, [])


def _chapter(rules: Verifier, sent: Return, score: BomberScore) -> list[ReportSection]:
    story, by = her_story(rules, sent), sent.pilot and f" Flown by {sent.pilot.removesuffix('.')}."
    opening = Passage(story.summary, f"{result_of(score)}.{by}")
    facts = [replace(fact, lead=f"{fact.lead}:") for fact in her_facts(rules, sent, score)]
    heading = ReportSection(heading=sent.bomber.name, paragraphs=[opening], items=facts)
    return [heading, *own_words(sent), *story.chapters]


def _board(verified: list[tuple[Return, BomberScore]], totals: Totals) -> ReportTable:
    lines: list[tuple[str, str, BomberScore | Totals]] = [
        *((sent.bomber.name, result_of(score), score) for sent, score in verified),
        *[("The group", capital(totals.result or ""), totals)] * (len(verified) > 1),
    ]
    rows = [
        (name, result, percent(of.bomb_percent), str(of.claims), str(of.hits), casualties(of))
        for name, result, of in lines
    ]
    as_list = [
        Passage(
            f"{result}. Bombing: {bombs.lower()}. Claims: {claims}. Hits: {hits}. Casualties: {men.lower()}.",
            f"{name}:",
        )
        for name, result, bombs, claims, hits, men in rows
    ]
    columns = ("Bomber", "Result", "Bombing", "Claims", "Hits", "Casualties")
    return ReportTable(columns, list(rows), as_list, (27, 13, 12, 10, 8, 30))


def _named(each: Received) -> str:
    return each.name if each.name == each.file else f"{each.name} ({each.file})"


def _data(each: Received) -> Row:
    head = {"name": each.name, "file": each.file, "verified": bool(each.score)}
    if not (each.score and (sent := each.sent)):
        return head | {"reason": each.reason, "flaw": each.flaw}
    flown = sent.pilot, sent.bomber.type, sent.typed_dice, sent.rewinds, "\n".join(sent.paragraphs)
    return head | asdict(each.score) | dict(zip(_FLOWN, flown, strict=True))
