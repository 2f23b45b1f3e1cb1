"""What a reader should know of how missions were played: what was ordered, whose dice, and any rewinds."""

from collections.abc import Sequence

from bomber_campaign.campaign.orders.field_order import in_words, order_title, said_in_full
from bomber_campaign.campaign.raid import MissionRow, RaidRow
from bomber_campaign.english import capital, counted, listed, plural
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.reports.document import Passage
from bomber_campaign.records.reports.telling.prose import Writer


def provenance(book: Book, missions: Sequence[MissionRow]) -> list[Passage]:
    """As facts, for the missions of one raid."""
    facts = [Passage(whose_dice(book, missions), "Dice")]
    if order := book.raid_of(missions[0]).orders:
        ordered = capital(listed(in_words(order, _alone(book, missions)))) or "Nothing"
        facts.insert(0, Passage(". ".join(filter(None, [order_title(order), ordered])), "By order"))
    if rewinds := sum(each.rewinds for each in missions):
        facts.append(Passage(counted(rewinds, "time"), "Rewound"))
    return facts


def asides(book: Book, flown: RaidRow | MissionRow) -> list[str]:
    """The same as sentences, of which there are none for a day that the game rolled from first to last."""
    missions = book.parts_of(flown) if isinstance(flown, RaidRow) else [flown]
    order, rewinds = book.raid_of(missions[0]).orders, sum(each.rewinds for each in missions)
    typed, say = [each for each in missions if each.typed_dice], Writer(book.info.seed).say
    whose = book.names_of(typed) if len(typed) < len(missions) else []
    said = [
        said_in_full(order, _alone(book, missions)) if order else "",
        say("their_dice_typed" if whose else "all_dice_typed", whose) if typed else "",
        f"Rewound {counted(rewinds, 'time')}." if rewinds else "",
    ]
    return [each for each in said if each]


def orders_among(book: Book, missions: Sequence[MissionRow]) -> list[Passage]:
    """As a fact, for the missions of many raids."""
    numbers = list(dict.fromkeys(str(each.number) for each in missions if book.raid_of(each).orders))
    which = f"{capital(plural(len(numbers), book.raid_word))} {listed(numbers)}"
    return [Passage(which, "By order")] if numbers else []


def whose_dice(book: Book, missions: Sequence[MissionRow]) -> str:
    typed, say = [each for each in missions if each.typed_dice], Writer(book.info.seed).say
    if len(typed) in (0, len(missions)):
        return say("dice_typed" if typed else "dice_rolled")
    if len({each.raid_id for each in missions}) == 1:
        return say("dice_typed_by", book.names_of(typed))
    return say("dice_typed_on", count=len(typed), flown=counted(len(missions), book.word))


def _alone(book: Book, missions: Sequence[MissionRow]) -> str:
    """An order gives places by name, and only one bomber's own report tells hers."""
    return book.names_of(missions)[0] if len(missions) == 1 else ""
