from PySide6.QtWidgets import QWidget

from bomber_campaign.gui.kit.paint.painted import Layer


def test_a_widget_squeezed_to_nothing_is_drawn_once_it_has_room(qtbot):
    widget, layer, drawn = QWidget(), Layer(), []
    qtbot.addWidget(widget)
    widget.resize(0, 40)
    assert layer.picture(widget, "key", drawn.append).isNull() and not drawn
    widget.resize(60, 40)
    assert layer.picture(widget, "key", drawn.append).deviceIndependentSize().toTuple() == (60, 40)
    assert len(drawn) == 1
