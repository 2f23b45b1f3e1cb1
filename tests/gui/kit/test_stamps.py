import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage

from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import draw, emblems, stamps

RED, CLEAR = QColor("red"), QColor(Qt.GlobalColor.transparent)


def blank(density=1):
    image = QImage(40 * density, 40 * density, QImage.Format.Format_ARGB32)
    image.setDevicePixelRatio(density)
    image.fill(CLEAR)
    return image


@pytest.mark.parametrize("density", [1, 2])
def test_a_stamp_is_made_once_and_lands_wherever_its_box_is(qapp, density):
    image, key, made = blank(density), object(), []
    with draw.painting(image) as painter:
        painter.translate(2, 3)
        for box in (QRectF(0, 0, 5, 5), QRectF(20, 10, 5, 5)):
            stamps.paint(painter, box, key, lambda onto, box=box: made.append(onto.fillRect(box, RED)))
    points = range(40 * density)
    red = {(x // density, y // density) for x in points for y in points if image.pixelColor(x, y) == RED}
    assert red == {
        (left + x, top + y) for left, top in ((2, 3), (22, 13)) for x in range(5) for y in range(5)
    }
    assert len(made) == 1


def test_no_two_dice_share_a_stamp(qapp):
    pictures = set()
    for face in range(1, 7):
        for pips in (True, False):
            image = blank()
            with draw.painting(image) as painter:
                emblems.die(painter, 5, 20, face, pips=pips)
            pictures.add(bytes(image.constBits()))
    assert len(pictures) == 12


@pytest.mark.parametrize("words", ["<b>Lady</b> & Co", "Zone 2 · Brest", "Łódź ★ 日本"])
def test_words_set_ahead_stand_on_the_same_baseline_as_any_others(qapp, words):
    ours, qts, face = blank(), blank(), theme.font("bold", 14)
    with draw.painting(ours) as painter:
        draw.text(painter, 0, 20, words, face, RED)
    with draw.painting(qts) as painter:
        painter.setFont(face)
        painter.setPen(RED)
        painter.drawText(0, round(20 + draw.cap_height(face) / 2), words)
    assert ours == qts != blank()
