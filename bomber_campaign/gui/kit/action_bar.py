"""The bar along the bottom: what is happening, what the player may do, and the next step."""

from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from bomber_campaign.gui.kit import tips
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.buttons import KeyButton, key_names
from bomber_campaign.gui.kit.labels import Label
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.look.metrics import PADDING, Metrics, MetricsWatch, metrics
from bomber_campaign.gui.kit.surfaces import Room

_GAP = 8
_MARGIN = 16
_WORDS_WANTED = 420
_WORDS_NEEDED = 280


@dataclass(frozen=True)
class Action:
    """A button. The primary action's key is Space unless another is given."""

    id: str
    label: str
    key: str = ""
    tip: str = ""
    enabled: bool = True
    checked: bool | None = None  # None for an ordinary button, else a switch


@dataclass(frozen=True)
class Prompt:
    headline: str = ""
    detail: str = ""
    primary: Action | None = None
    secondary: tuple[Action, ...] = ()
    quiet: bool = False
    """It asks nothing, and so a screen reader is not told of it."""

    def sentences(self) -> list[str]:
        """With the keys that answer it."""
        keys = [(self.primary.key or "Space", self.primary)] if self.primary else []
        keys += [(action.key, action) for action in self.secondary if action.key]
        offered = (f"{key_names(key)}: {action.label}" for key, action in keys if action.enabled)
        return [self.headline, self.detail, *offered]


class ActionBar(Room):
    """Short of room, the secondary buttons fold to two lines; then the last of them go under "More"."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.prompt = Prompt()
        self.headline, self.detail = Label(style="value"), Label(tone="muted")
        self.primary, self.more = KeyButton(primary=True), KeyButton("More…")
        self._secondary: dict[str, KeyButton] = {}
        self._spare: list[KeyButton] = []
        self._overflow = QMenu(self)
        self._overflow.setToolTipsVisible(True)
        self.more.setMenu(self._overflow)
        for child in (self.headline, self.detail, self.more, self.primary):
            child.setParent(self)
        self.primary.clicked.connect(self._primary_clicked)
        self.setAccessibleName("Actions")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        MetricsWatch(self).changed.connect(self._fit)
        self._fit(metrics(self))

    def show_prompt(self, prompt: Prompt) -> None:
        """Buttons whose ids are unchanged are kept, and so is the keyboard focus."""
        if prompt == self.prompt:
            return
        before, self.prompt = self.prompt, prompt
        self.headline.setText(prompt.headline)
        self.detail.setText(prompt.detail)
        if prompt.primary is not None:
            _dress(self.primary, prompt.primary, "Space")
        self._keep_buttons(prompt.secondary)
        self._arrange()
        self.announce(since=before)

    def button(self, action_id: str) -> KeyButton:
        """The button of one of the prompt's actions."""
        if self.prompt.primary is not None and self.prompt.primary.id == action_id:
            return self.primary
        return self._secondary[action_id]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self.announce()

    def announce(self, since: Prompt | None = None) -> None:
        """Tell a screen reader the prompt, or only what is new in it if the next step is the same."""
        if self.prompt.quiet or not speech.listening():
            return
        same_step = since and since.primary == self.prompt.primary and not since.quiet
        known = since.sentences() if since and same_step else []
        news = [sentence for sentence in self.prompt.sentences() if sentence not in known]
        speech.announce(*news, topic=f"{'news' if known else 'prompt'} {id(self)}", source=self)

    def _primary_clicked(self) -> None:
        if self.prompt.primary is not None:
            self.chosen.emit(self.prompt.primary.id)

    def _fit(self, sizes: Metrics) -> None:
        self.setFixedHeight(sizes.bottom)
        self._arrange()

    def _keep_buttons(self, actions: tuple[Action, ...]) -> None:
        old = self._secondary
        self._secondary = {a.id: old.pop(a.id) if a.id in old else self._new_button(a.id) for a in actions}
        for button in old.values():
            button.hide()
            self._spare.append(button)
        for action in actions:
            _dress(self._secondary[action.id], action)
        for first, second in pairwise((*self._secondary.values(), self.more, self.primary)):
            self.setTabOrder(first, second)

    def _new_button(self, action_id: str) -> KeyButton:
        if self._spare:
            button = self._spare.pop()
        else:
            button = KeyButton()
            button.setParent(self)
            button.clicked.connect(self._secondary_clicked)
        button.setObjectName(action_id)
        return button

    def _secondary_clicked(self) -> None:
        self.chosen.emit(self.sender().objectName())

    def _arrange(self) -> None:
        right = self.width() - _MARGIN
        self.primary.setVisible(self.prompt.primary is not None)
        if self.prompt.primary is not None:
            right = self._place(self.primary, right, self._primary_width(right)) - _GAP
        for button in reversed(self._buttons_that_fit(right - PADDING)):
            right = self._place(button, right, button.sizeHint().width())
        pitch, middle = theme.scaled(22), self.height() // 2
        top = middle - (pitch if self.prompt.detail else pitch // 2)
        self.headline.setGeometry(PADDING, top, max(0, right - PADDING), pitch)
        self.detail.setGeometry(PADDING, middle, max(0, right - PADDING), pitch)

    def _primary_width(self, right: int) -> int:
        """As wide as the log above it, unless the other buttons need the room."""
        least, usual = self.primary.sizeHint().width(), metrics(self).log - 2 * _MARGIN
        self._fold(True)
        spare = right - PADDING - self._words_width() - _span(list(self._secondary.values())) - 2 * _GAP
        return min(max(least, min(usual, spare)), self.width() // 3)

    def _buttons_that_fit(self, room: int) -> list[KeyButton]:
        shown = list(self._secondary.values())
        self._fold(False)
        if _span(shown) > room - self._words_width():
            self._fold(True)
        hidden = 0
        if _span(shown) > room - _WORDS_NEEDED:
            while shown and _span([*shown, self.more]) > room - _WORDS_NEEDED:
                shown.pop()
                hidden += 1
        for button in self._secondary.values():
            button.setVisible(button in shown)
        self._list_overflow(self.prompt.secondary[len(shown) :])
        return [*shown, self.more] if hidden else shown

    def _list_overflow(self, actions: tuple[Action, ...]) -> None:
        for stale in self._overflow.actions():
            self._overflow.removeAction(stale)
            self.removeAction(stale)
            stale.deleteLater()
        for action in actions:
            item = QAction(tips.literal(action.label), self)
            item.setObjectName(action.id)
            item.setShortcut(QKeySequence(action.key))
            item.setToolTip(tips.plain(action.tip))
            item.setEnabled(action.enabled)
            item.setCheckable(action.checked is not None)
            item.setChecked(bool(action.checked))
            item.triggered.connect(self._secondary_clicked)
            self._overflow.addAction(item)
            self.addAction(item)
        self.more.setVisible(bool(actions))

    def _fold(self, folded: bool) -> None:
        for button in (*self._secondary.values(), self.more):
            button.set_folded(folded)

    def _words_width(self) -> int:
        return min(_WORDS_WANTED, max(self.headline.sizeHint().width(), self.detail.sizeHint().width()))

    def _place(self, button: KeyButton, right: int, width: int) -> int:
        height = button.sizeHint().height() + (4 if button.primary and not metrics(self).compact else 0)
        button.setGeometry(right - width, (self.height() - height) // 2, width, height)
        return right - width - _GAP


def _dress(button: KeyButton, action: Action, usual_key: str = "") -> None:
    button.set_label(action.label, action.key or usual_key)
    button.setEnabled(action.enabled)
    button.setCheckable(action.checked is not None)
    button.setChecked(bool(action.checked))
    tips.set_tip(button, action.tip)


def _span(buttons: list[KeyButton]) -> int:
    return sum(button.sizeHint().width() + _GAP for button in buttons)
