import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QColor, QFontInfo, QImage
from PySide6.QtWidgets import QLineEdit

from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.colours import panel_inks, paper_inks
from bomber_campaign.gui.kit.paint import art, draw, icons
from bomber_campaign.gui.kit.surfaces import Panel, Paper, Room, column

PALETTES = pytest.mark.parametrize("p", [theme.DAY, theme.NIGHT], ids=["day", "night"])


@PALETTES
def test_each_surface_paints_its_own_colour_over_the_one_beneath(qtbot, p):
    theme.set_palette(p)
    panel, paper = Panel(column(Label("On a panel"), margin=20)), Paper(column(Label("On paper"), margin=20))
    qtbot.addWidget(room := Room(column(panel, paper, margin=20)))
    picture = room.grab().toImage()
    corners = QPoint(), panel.pos(), paper.pos()
    assert [picture.pixelColor(each) for each in corners] == [p.room, p.panel, p.paper]


def test_contrast_is_the_wcag_ratio():
    assert theme.contrast(QColor("black"), QColor("white")) == pytest.approx(21)
    assert theme.contrast(QColor("#767676"), QColor("white")) == pytest.approx(4.54, abs=0.01)


@PALETTES
def test_text_stands_out_from_its_ground(p):
    pairs = [(p.on_accent, p.accent), (p.paper, p.friendly), (p.faded, p.sea), (p.room, p.alert)]
    for inks in (panel_inks(p), paper_inks(p)):
        texts = (inks.text, inks.muted, inks.heading, inks.alert)
        pairs += [(text, ground) for text in texts for ground in (inks.ground, inks.raised, inks.field)]
        pairs.append((inks.ground, inks.focus))
    assert [(a.name(), b.name()) for a, b in pairs if theme.contrast(a, b) < 4.5] == []


@pytest.mark.parametrize(
    ("role", "family"),
    [
        ("head", "Barlow Condensed"),
        ("body", "Barlow"),
        ("typed", "Courier Prime"),
        ("map", "Libre Baskerville"),
    ],
)
def test_the_bundled_faces_are_used(role, family):
    assert QFontInfo(theme.font(role, 14)).family() == family


def test_open_widgets_follow_the_palette_and_text_size(qtbot):
    label, field = Label("Bremen"), QLineEdit()
    paper = Paper(column(label, field, margin=10))
    qtbot.addWidget(paper)
    paper.show()
    assert paper.grab().toImage().pixelColor(2, 2).name() == "#f1e7ca"
    theme.set_palette(theme.NIGHT)
    theme.set_text_scale(1.3)
    assert paper.grab().toImage().pixelColor(2, 2).name() == "#263243"
    assert label.palette().windowText().color().name() == "#e8e6d8"
    assert (label.font().pixelSize(), field.font().pixelSize()) == (18, 18)


def picture(paint, ratio=1):
    image = QImage(200 * ratio, 200 * ratio, QImage.Format.Format_ARGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with draw.painting(image) as painter:
        paint(painter)
    return image


@pytest.mark.parametrize("ratio", [1, 2])
@pytest.mark.parametrize("bomber", ["b17f", "b17g", "lancaster"])
def test_only_the_damaged_wing_is_tinted(bomber, ratio):
    centre = QPointF(100, 100)
    whole = picture(lambda painter: art.paint(painter, bomber, centre, 0.15), ratio)
    hit = picture(lambda painter: art.paint(painter, bomber, centre, 0.15, tinted=["port_wing"]), ratio)
    port, starboard = (
        (art.placement(bomber, centre, 0.15).map(art.spot(bomber, wing)) * ratio).toPoint()
        for wing in ("port_wing", "starboard_wing")
    )
    assert hit.pixelColor(port) != whole.pixelColor(port)
    assert hit.pixelColor(starboard) == whole.pixelColor(starboard)


def test_a_mods_unknown_aircraft_gets_a_sensible_drawing():
    assert art.resolve("halifax") == "b17f"
    assert art.resolve("Fw 190D", art.FIGHTER) == "fw190"
    assert art.resolve("Ju88", art.FIGHTER) == "me110"
    assert art.resolve("../icon", art.FIGHTER) == "me109"
    assert art.station("lancaster", "ball") is None


def test_every_icon_has_its_own_shape():
    def shape(name):
        image = picture(lambda p: icons.paint(p, name, QPointF(20, 20), QColor("black"), QColor("white")))
        return bytes(image.constBits())

    assert len({shape(name) for name in icons.NAMES}) == len(icons.NAMES)
