"""The formats that a tour, a mission, a man or an aircraft can be exported in, and writing one to a file."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from sqlite_utils import Database

from bomber_campaign.campaign.raid import MissionRow, RaidRow
from bomber_campaign.files import cause_of, replacing
from bomber_campaign.records.history.aircraft import AircraftRecord
from bomber_campaign.records.history.between_raids import DiaryEntry
from bomber_campaign.records.history.book import Book
from bomber_campaign.records.history.service import ServiceRecord
from bomber_campaign.records.reports import data
from bomber_campaign.records.reports.document import Document, render
from bomber_campaign.records.reports.mission_report import Extras, mission_chapter, mission_report, tally
from bomber_campaign.records.reports.raid_report import raid_report
from bomber_campaign.records.reports.tour_report import aircraft_report, man_report, men_of, tour_report
from bomber_campaign.saves.battles.battle_schema import BATTLE
from bomber_campaign.saves.savefile import is_save
from bomber_campaign.saves.tour_schema import TOUR

SUFFIXES = {
    "html": ".html",
    "md": ".md",
    "bbcode": ".txt",
    "pdf": ".pdf",
    "csv": ".csv",
    "json": ".json",
    "png": ".png",
}
DATA = ("csv", "json")
TABLES = ("roster", "missions")
PICTURES = ("map", "grid", "sheet", "strike")

ExportSubject = RaidRow | MissionRow | ServiceRecord | AircraftRecord


class CannotExport(Exception):
    """Says why. Nothing has been changed."""


class Export(Struct, frozen=True):
    format: str
    subject: ExportSubject | None = None
    """None for the whole tour."""
    table: str = "roster"
    """For CSV, which holds only one."""
    full: bool = False
    """With the story of each of the subject's missions."""
    extras: Extras = Extras()
    picture: str = "map"
    """For PNG, which the window's code draws."""

    @property
    def is_report(self) -> bool:
        return self.format not in (*DATA, "png")

    @property
    def is_of_one_day(self) -> bool:
        return isinstance(self.subject, RaidRow | MissionRow)

    @property
    def tells_missions(self) -> bool:
        """Whether it goes through a mission zone by zone, and so can give the dice."""
        return self.full or self.is_of_one_day

    def missions(self, book: Book) -> list[MissionRow]:
        if isinstance(self.subject, MissionRow):
            return [self.subject]
        if isinstance(self.subject, RaidRow):
            return book.parts_of(self.subject)
        return [each.mission for each in self.subject.service] if self.subject else book.missions

    def men(self, book: Book) -> list[ServiceRecord]:
        if isinstance(self.subject, ServiceRecord):
            return [self.subject]
        return men_of(book, self.missions(book)) if self.subject else book.men

    def ground(self, book: Book) -> list[DiaryEntry]:
        match self.subject:
            case RaidRow(id=raid):
                return book.ground.after(raid)
            case MissionRow() as mission:
                return book.ground_after(mission)
            case ServiceRecord(id=airman):
                return book.ground.of_man(airman)
            case AircraftRecord(id=aircraft):
                return book.ground.of_aircraft(aircraft)
        return book.ground.happenings


def export_text(db: Database, book: Book, wanted: Export) -> str:
    """For any format but PDF and PNG."""
    if wanted.format not in DATA:
        return render(report_of(db, book, wanted), wanted.format)
    men, missions = wanted.men(book), wanted.missions(book)
    if wanted.format == "json":
        return data.as_json(book, men, missions, wanted.ground(book))
    return data.missions_csv(book, missions) if wanted.table == "missions" else data.roster_csv(book, men)


def export_bytes(db: Database, book: Book, wanted: Export) -> bytes:
    if wanted.format != "pdf":
        # Without the mark at its start, Excel misreads the accents in a CSV file.
        return export_text(db, book, wanted).encode("utf-8-sig" if wanted.format == "csv" else "utf-8")
    return pdf_of(report_of(db, book, wanted))


def pdf_of(report: Document) -> bytes:
    """Raises CannotExport."""
    try:
        from bomber_campaign.records.reports.pdf import as_pdf
    except ImportError as error:
        raise CannotExport(f"a PDF needs Qt, which cannot start ({error})") from error
    return as_pdf(report)


def report_of(db: Database, book: Book, wanted: Export) -> Document:
    match wanted.subject:
        case RaidRow() as raid:
            return raid_report(db, book, raid, wanted.extras)
        case MissionRow() as mission:
            return mission_report(db, book, mission, wanted.extras)
        case ServiceRecord() as man:
            report = man_report(db, book, man)
        case AircraftRecord() as aircraft:
            report = aircraft_report(db, book, aircraft)
        case _:
            report = tour_report(db, book)
    sections, missions = [*report.sections], wanted.missions(book)
    if wanted.extras.tally:
        sections.append(tally(book, [book.log_of(db, each) for each in missions]))
    for mission in missions if wanted.full else ():
        sections += mission_chapter(db, book, mission, wanted.extras)
    return replace(report, sections=sections)


def write_export(content: bytes, path: Path) -> None:
    """Whole or not at all. It replaces an earlier export, but never a saved game."""
    try:
        if path.is_dir():
            raise CannotExport(f"{path}: it is a folder; give the name of a file")
        for kind in (TOUR, BATTLE) if path.is_file() else ():
            if is_save(kind, path):
                raise CannotExport(f"{path}: it is a saved {kind.name}, and will not be overwritten")
        if _is_stream(path):
            with path.open("ab") as stream:
                stream.write(content)
        else:
            with replacing(path) as draft:
                draft.write_bytes(content)
    except OSError as error:
        reason = "its folder does not exist" if isinstance(error, FileNotFoundError) else cause_of(error)
        raise CannotExport(f"{path}: it cannot be written ({reason})") from error


def _is_stream(path: Path) -> bool:
    """A pipe or a terminal cannot be replaced, and a file that output is being added to must not be."""
    return path == Path("/dev/stdout") or (path.exists() and not path.is_file())
