"""Where everything goes on the sheet. Its rows and columns share out the room, however many there are."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from bomber_campaign.english import signed
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import art, draw
from bomber_campaign.gui.sheet.clerk import Clerk, Inkwell
from bomber_campaign.gui.sheet.entries import GunEntry, LegEntry, ManEntry, MissionSheet, Ringed, ZoneEntry

SHEET_SIZE = QSizeF(1036, 716)
LEFT, RIGHT = 24, 1012

_MIDDLE, _ASIDE = 636, 660
_TABLES, _FOOT = 246, 612
"""Where the crew and the ship begin, and where bombing, landing and remarks do."""
_FIELD_WIDTHS = (160, 36, 146, 190, 104)
_WAVE_BOXES = 3
_MOST_STARS = 3
_SHIP_SHARPNESS = 4


def paint_front(painter: QPainter, sheet: MissionSheet, inks: Inkwell) -> None:
    """Within SHEET_SIZE, over whatever paper is there."""
    clerk = Clerk(painter, inks)
    _heading(clerk, sheet)
    _route(clerk, sheet)
    _crew(clerk, sheet)
    _ship(clerk, sheet)
    _damage(clerk, sheet)
    _foot(clerk, sheet)


def _heading(clerk: Clerk, sheet: MissionSheet) -> None:
    face = theme.fixed_font("head", 30 if len(sheet.title) < 14 else 27, 0.5)
    draw.text(clerk.painter, LEFT, 31, sheet.title.upper(), face, clerk.inks.ink)
    clerk.write(QRectF(LEFT, 48, 190, 18), sheet.unit, "label", 12)
    x = 226.0
    stretch = sum(_FIELD_WIDTHS) / sum(_FIELD_WIDTHS[: len(sheet.heading)])
    for (label, words), share in zip(sheet.heading.items(), _FIELD_WIDTHS, strict=False):
        width = share * stretch
        clerk.write(QRectF(x, 14, width, 16), label, "label", 12)
        clerk.write(QRectF(x, 31, width - 2, 28), words.upper(), "typed", 14)
        clerk.rule(x, x + width, 60, dotted=True)
        x += width + 9
    with draw.at(clerk.painter, QPointF(RIGHT - 52, 39), -7 if sheet.stamp else 0):
        box = draw.around(QPointF(), 102, 40)
        draw.box(
            clerk.painter,
            box,
            None,
            clerk.inks.red if sheet.stamp else clerk.inks.rule,
            2.4 if sheet.stamp else 1,
        )
        clerk.write(box.adjusted(6, 4, -6, -4), sheet.stamp, "heading", 23, centred=True)
    clerk.rule(LEFT, RIGHT, 73, 2)


def _route(clerk: Clerk, sheet: MissionSheet) -> None:
    left, zones, inks = LEFT + 104, sheet.zones, clerk.inks
    width = (RIGHT - left) / len(zones)
    clerk.write(QRectF(LEFT, 86, 100, 20), "The route", "heading", 15)
    for label, top in (("Over", 112), ("Wave modifier", 137), ("Out", 163), ("Home", 193)):
        clerk.write(QRectF(LEFT, top, 100, 18), label, "label", 12)
    for top in (163, 193):
        clerk.write(
            QRectF(LEFT + 34, top, 69, 18), "fighters" if sheet.night else "cover, waves", "print", 11
        )
    for index, zone in enumerate(zones):
        column = QRectF(left + index * width, 82, width, 53)
        if zone.over:
            clerk.painter.fillRect(column, inks.sea if zone.at_sea else inks.land)
        clerk.upright(column.left(), 135 if zone.over else 112, 217)
        _zone(clerk, column, zone, at_base=not index)
    centres = [QPointF(left + (index + 0.5) * width, 97) for index in range(len(zones))]
    draw.line(clerk.painter, centres, inks.red, 2.4)
    for number, centre in enumerate(centres, 1):
        is_target = number == len(zones) and sheet.has_target
        clerk.token(centre, number, min(10, width / 2.6), inks.red, number == 1 or is_target)
        if is_target:
            draw.disc(clerk.painter, centre, 13, None, inks.red, 1, (3, 2))
    clerk.upright(RIGHT, 135, 217)
    for y in (135, 157, 187, 217):
        clerk.rule(LEFT, RIGHT, y)


def _zone(clerk: Clerk, column: QRectF, zone: ZoneEntry, at_base: bool) -> None:
    left, width = column.left() + 3, column.width() - 6
    clerk.write(QRectF(left, 111, width, 23), zone.over, "typed", 12, centred=True)
    modifier = (
        "base"
        if at_base
        else ""
        if zone.modifier is None
        else signed(zone.modifier)
        if zone.modifier
        else "0"
    )
    clerk.write(QRectF(left, 136, width, 20), modifier, "typed", 13, centred=True)
    for leg, top in ((zone.out, 158), (zone.home, 188)):
        cell = QRectF(left, top, width, 28)
        if at_base:
            clerk.write(cell, leg.words, "pencil", 14, centred=True)
        else:
            _leg(clerk, cell, leg)


def _leg(clerk: Clerk, cell: QRectF, leg: LegEntry) -> None:
    """The boxes go beside the word, or under it in a narrow column."""
    count = max(_WAVE_BOXES, leg.waves)
    if cell.width() >= 84:
        x, y, side = cell.center().x(), cell.top(), 11
        words, boxes = QRectF(cell.left(), y, cell.width() / 2 - 2, 28), QRectF(x, y, cell.width() / 2, 28)
    else:
        width, side = min(cell.width(), 13 * count), 9
        words = QRectF(cell.left(), cell.top(), cell.width(), 15)
        boxes = QRectF(cell.center().x() - width / 2 + 2, cell.top() + 15, width, 12)
    clerk.write(words, leg.words, "pencil", 14, centred=True)
    clerk.boxes(boxes, count, leg.waves, side, gap=4)


def _crew(clerk: Clerk, sheet: MissionSheet) -> None:
    clerk.heading(LEFT, _MIDDLE, _TABLES, "The crew")
    for label, x in (("Kills", 198), ("Wounds", 246), ("Gun", 318), ("Ammunition: a box is a burst", 388)):
        clerk.write(QRectF(x, _TABLES - 19, 190, 17), label, "label", 12)
    clerk.write(QRectF(_MIDDLE - 24, _TABLES - 19, 26, 17), "Left", "label", 12)
    shares = [max(2, len(man.guns)) for man in sheet.men]
    top, unit = float(_TABLES), (_FOOT - 26 - _TABLES) / sum(shares)
    for number, (man, share) in enumerate(zip(sheet.men, shares, strict=True), 1):
        _man(clerk, QRectF(LEFT, top, _MIDDLE - LEFT, unit * share), number, man)
        top += unit * share
        clerk.rule(LEFT, _MIDDLE, top)
    for x in (193, 241, 313):
        clerk.upright(x, _TABLES, top)


def _man(clerk: Clerk, row: QRectF, number: int, man: ManEntry) -> None:
    y, half = row.center().y(), min(16, row.height() / 2 - 1)
    clerk.token(QPointF(LEFT + 10, y), number, min(9.5, half), clerk.inks.ink)
    clerk.write(QRectF(LEFT + 26, y - half + 2, 141, half), man.name, "typed", 14)
    clerk.write(QRectF(LEFT + 26, y + 0.5, 141, half - 1), man.job, "print", 11)
    for star in range(man.kills if man.kills <= _MOST_STARS else 1):
        clerk.star(QPointF(203 + 14 * star, y), 7)
    if man.kills > _MOST_STARS:
        clerk.write(QRectF(213, y - half, 26, 2 * half), f"×{man.kills}", "pencil", 14)
    clerk.write(QRectF(246, y - half, 65, 2 * half), man.harm, "red pencil", 14)
    if not man.guns:
        clerk.write(QRectF(318, y - half, 66, 2 * half), "No gun", "print", 11)
    for index, gun in enumerate(man.guns):
        height = (row.height() - 4) / len(man.guns)
        _gun(clerk, row.top() + 2 + index * height, height, gun)


def _gun(clerk: Clerk, top: float, height: float, gun: GunEntry) -> None:
    clerk.write(QRectF(318, top, 68, height), gun.name, "print", 11)
    used = 0 if gun.left is None else gun.full - gun.left
    end = clerk.boxes(QRectF(388, top, 164 if gun.fault else 224, height), gun.full, used)
    clerk.write(QRectF(end + 4, top, 610 - end, height), gun.fault, "red pencil", 12)
    left = "" if gun.left is None else str(gun.left)
    clerk.write(QRectF(_MIDDLE - 22, top, 22, height), left, "pencil", 14, centred=True)


def _ship(clerk: Clerk, sheet: MissionSheet) -> None:
    clerk.heading(_ASIDE, RIGHT, _TABLES, "The aircraft" if sheet.night else "The ship")
    _drawing(clerk, sheet, QRectF(_ASIDE, _TABLES + 6, 192, 148))
    left, inks = 866, clerk.inks
    width = RIGHT - left
    for label, down in (("Engines", 4), ("Fuel tanks", 77), ("Extinguishers", 118)):
        clerk.write(QRectF(left, _TABLES + down, width, 16), label, "label", 12)
    pitch = min(37, width / max(1, len(sheet.stopped)))
    for index, stopped in enumerate(sheet.stopped):
        centre, radius = QPointF(left + pitch * (index + 0.4), _TABLES + 35), pitch * 0.36
        clerk.token(centre, index + 1, radius, inks.ink)
        if stopped:
            clerk.cross(centre, radius * 0.9, inks.red, 1.8)
    clerk.write(QRectF(left, _TABLES + 50, width, 26), sheet.engine_notes, "red pencil", 13)
    fuel = QRectF(left, _TABLES + 92, width, 22)
    clerk.write(
        fuel, sheet.fuel or "no leaks" * bool(sheet.stamp), "red pencil" if sheet.fuel else "pencil", 13
    )
    clerk.rule(left, RIGHT, fuel.bottom(), dotted=True)
    clerk.boxes(
        QRectF(left, _TABLES + 135, width, 16), sheet.extinguishers, sheet.extinguishers_used, 11, gap=4
    )


def _drawing(clerk: Clerk, sheet: MissionSheet, room: QRectF) -> None:
    """Pale and grey, so that the pencil shows on it."""
    scale = art.fit(sheet.art, room.width(), room.height())
    image = QImage((room.size() * _SHIP_SHARPNESS).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with draw.painting(image) as painter:
        art.paint(painter, sheet.art, QRectF(image.rect()).center(), scale * _SHIP_SHARPNESS)
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8).convertToFormat(image.format())
    with QPainter(grey) as painter:
        painter.setOpacity(0.62)
        painter.fillRect(grey.rect(), Qt.GlobalColor.white)
        painter.setOpacity(1)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.drawImage(0, 0, image)
    clerk.painter.drawImage(room, grey)
    onto = art.placement(sheet.art, room.center(), scale)
    for each in sheet.sections:
        if each.hits and (spot := art.spot(sheet.art, each.section)) is not None:
            clerk.cross(onto.map(spot), 3.5, clerk.inks.red, 1.7)
    for number, stopped in enumerate(sheet.stopped, 1):
        if stopped and (box := art.section(sheet.art, f"engine_{number}")) is not None:
            clerk.ring(onto.mapRect(box).adjusted(-4, -4, 4, 4), clerk.inks.red)


def _damage(clerk: Clerk, sheet: MissionSheet) -> None:
    """A section with much to tell has a deeper row."""
    first, last = _TABLES + 160.0, _FOOT - 26
    shares = [1 + min(2, len(each.damage) // 48) * 0.6 for each in sheet.sections]
    top = first
    clerk.rule(_ASIDE, RIGHT, top)
    for each, share in zip(sheet.sections, shares, strict=True):
        height = (last - first) * share / sum(shares)
        clerk.write(QRectF(_ASIDE, top, 102, height), each.name, "label", 12)
        words = QRectF(_ASIDE + 111, top + 1, RIGHT - _ASIDE - 111, height - 2)
        clerk.write(words, each.damage or "—" * bool(sheet.stamp), "red pencil" if each.damage else "pencil")
        top += height
        clerk.rule(_ASIDE, RIGHT, top)
    clerk.upright(_ASIDE + 105, first, last)


def _foot(clerk: Clerk, sheet: MissionSheet) -> None:
    clerk.heading(LEFT, 366, _FOOT, "Bombing")
    _choices(clerk, LEFT, sheet.bombing)
    box = QRectF(288, _FOOT + 12, 78, 62)
    draw.box(clerk.painter, box, None, clerk.inks.ink, 1, radius=0)
    percent = "" if sheet.percent is None else f"{sheet.percent}%"
    clerk.write(box.adjusted(2, 3, -2, -20), percent, "pencil", 30, centred=True)
    clerk.write(box.adjusted(0, 42, 0, -3), "On target", "label", 12, centred=True)
    clerk.heading(386, 590, _FOOT, "Landing")
    _choices(clerk, 386, (*sheet.landing, Ringed("Result", ())))
    clerk.write(QRectF(444, _FOOT + 57, 160, 26), sheet.result, "pencil", 14)
    clerk.heading(610, RIGHT, _FOOT, "Remarks")
    clerk.write(QRectF(610, _FOOT + 4, RIGHT - 610, 88), sheet.remarks, "pencil", 14)
    for line in range(0 if sheet.remarks else 4):
        clerk.rule(610, RIGHT, _FOOT + 22 * (line + 1), dotted=True)


def _choices(clerk: Clerk, left: float, rows: tuple[Ringed, ...]) -> None:
    for index, each in enumerate(rows):
        top, x = _FOOT + 9 + 25 * index, left + 62
        clerk.write(QRectF(left, top, 54, 20), each.label, "label", 12)
        for word in each.words:
            written = clerk.write(QRectF(x, top, 80, 20), word, "print", 12)
            if word == each.chosen:
                clerk.ring(written.adjusted(-7, -3, 7, 3), clerk.inks.pencil)
            x = written.right() + 17
