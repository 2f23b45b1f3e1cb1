"""What a reader should know of how missions were played: what was ordered, whose dice, and any rewinds."""

from collections.abc import Sequence

from bomber_campaign.campaign.raid import MissionRow
from bomber_campaign.english import counted
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.reports.document import Passage
from bomber_campaign.records.reports.prose import Writer


def provenance(book: Book, missions: Sequence[MissionRow]) -> list[Passage]:
    """For the missions of one raid."""
    facts = [Passage(whose_dice(book, missions), "Dice")]
    if rewinds := sum(each.rewinds for each in missions):
        facts.append(Passage(counted(rewinds, "time"), "Rewound"))
    return facts


def whose_dice(book: Book, missions: Sequence[MissionRow]) -> str:
    typed, say = [each for each in missions if each.typed_dice], Writer(book.info.seed).say
    if len(typed) in (0, len(missions)):
        return say("dice_typed" if typed else "dice_rolled")
    if len({each.raid_id for each in missions}) == 1:
        return say("dice_typed_by", [book.aircraft_on(each).bomber.name for each in typed])
    return say("dice_typed_on", count=len(typed), flown=counted(len(missions), book.word))
