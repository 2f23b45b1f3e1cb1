"""The battles' screens, driven by real clicks and keys."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from bomber_campaign import paths
from bomber_campaign.gui.kit.access import speech
from bomber_campaign.gui.kit.look import theme
from bomber_campaign.gui.kit.paint import art, draw
from bomber_campaign.gui.settings import Settings
from bomber_campaign.gui.sound.speaker import speaker
from bomber_campaign.gui.tabletop.battle_list import BATTLES
from bomber_campaign.gui.tabletop.battle_log import BattleLog
from bomber_campaign.gui.tabletop.board.pieces import TagPlacer
from bomber_campaign.gui.tabletop.play_page import PlayPage
from bomber_campaign.gui.tabletop.screen import BattlesScreen
from bomber_campaign.gui.tabletop.setup import SetupPage
from bomber_campaign.narration.battle_lines import BattleLine
from bomber_campaign.saves.battles.battle_file import list_battles
from bomber_campaign.saves.battles.battle_schema import BATTLE
from bomber_campaign.tabletop.games import GAMES
from bomber_campaign.tabletop.hexes import axial, offset

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton


class Player:
    def __init__(self, qtbot):
        self.qtbot, self.screen = qtbot, BattlesScreen()
        qtbot.addWidget(self.screen)
        self.screen.resize(1280, 720)
        with qtbot.waitActive(self.screen):
            self.screen.show()

    @property
    def page(self):
        return self.screen.page

    def click(self, widget, point=None):
        assert widget.isVisible() and widget.isEnabled()
        self.qtbot.mouseClick(widget, LEFT, pos=point.toPoint() if point else widget.rect().center())
        self.settle()

    def tick(self, box):
        self.click(box, QPointF(10, box.height() / 2))

    def press(self, *keys, modifier=Qt.KeyboardModifier.NoModifier):
        for key in keys:
            self.qtbot.keyClick(QApplication.focusWidget() or self.screen, key, modifier)
            self.settle()

    def settle(self):
        QApplication.processEvents()
        while isinstance(self.page, PlayPage) and self.page.match.running and not self.page.paused:
            QApplication.processEvents()

    def set_up(self, game, side="bombers"):
        self.screen.open_game(game)
        self.settle()
        self.click(self.page.sides.cards[side])

    def begin(self, game, side="bombers"):
        self.set_up(game, side)
        self.press(Key.Key_Space)
        return self.page

    def click_hex(self, column, row):
        board = self.page.board
        self.click(board, board.camera.to_screen(board.ground.place(axial(column, row))))

    def click_craft(self, name):
        self.click(self.page.board, self.page.board.point_of(self.craft(name)))

    def craft(self, name):
        return self.page.match.battle.craft(name)

    def hex_of(self, name):
        return offset(*self.craft(name).pose[:2])

    def play_until(self, stop):
        while not (self.page.match.over or stop(self.page)):
            self.press(Key.Key_A if self.page.choosing else Key.Key_Space)


@pytest.fixture
def player(qtbot, monkeypatch):
    settings = Settings()
    settings.line_delay_ms, settings.motion = 0, False
    monkeypatch.setattr("secrets.randbelow", lambda limit: 3)
    # Draw and save once a turn of the player's, however busy the machine.
    monkeypatch.setattr("bomber_campaign.gui.tabletop.play_page._SLICE_MS", 60_000)
    return Player(qtbot)


def words_on(widget):
    return [label.text() for label in widget.findChildren(QLabel) if label.isVisible()]


def install_mod(game, **files):
    folder = paths.mods_folder() / "mine" / "tabletop" / game
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")


def test_the_catalogue_lists_every_battle_and_says_based_on():
    assert [each.id for each in BATTLES] == list(GAMES)
    assert all(each.source.startswith("Based on") for each in BATTLES[1:])


@pytest.mark.parametrize(
    ("game", "side"), [("box", "interceptors"), ("convention", "bombers"), ("arcs", "bombers")]
)
def test_each_battle_is_played_to_its_score_sheet(player, game, side):
    page = player.begin(game, side)
    player.press(Key.Key_Space)
    player.play_until(lambda page: False)
    verdict = page.match.game.verdict(page.match.battle)
    assert page.sheet.isVisible() and verdict.reason in words_on(page.sheet)
    assert page.sheet.stamp.words == {side: "Victory", None: "Draw"}.get(verdict.winner, "Defeat")
    player.press(Key.Key_Space, Key.Key_B)
    assert player.page is page and page.board.isVisible(), "a hurried Space does not skip the sheet"
    player.press(Key.Key_Escape)
    player.click(player.page.shelf.open_buttons[0])
    assert player.page.sheet.isVisible()


def test_a_move_by_mouse_is_weighed_then_flown_then_taken_back(player):
    page = player.begin("box")
    player.click_craft("N3")
    assert page.choosing.craft.id == "N3" and axial(4, 10) in page.choosing.spots
    player.click_hex(4, 10)
    assert (player.hex_of("N3"), page.bar.prompt.headline) == ((3, 9), "B-17 N3: slip right?")
    player.click_hex(4, 10)
    assert player.hex_of("N3") == (4, 10)
    player.click(page.bar.button("undo"))
    assert (player.hex_of("N3"), page.choosing.craft.id, page.log.list.count()) == ((3, 9), "N3", 0)


def test_a_move_by_keyboard_picks_the_hex_and_then_the_facing(player):
    page = player.begin("convention", "interceptors")
    player.press(Key.Key_N)
    start = page.choosing.option.pose
    player.press(Key.Key_Right)
    beside = page.choosing.option
    assert (page.choosing.craft.id, beside.pose[:2]) == ("1b", (start.x + 1, start.y))
    player.press(Key.Key_E)
    chosen = page.choosing.option
    assert chosen != beside and chosen.pose[:2] == beside.pose[:2]
    player.press(Key.Key_Return)
    assert player.craft("1b").pose == chosen.pose


def test_a_squadron_moves_on_the_computers_suggestion(player):
    page = player.begin("box", "interceptors")
    player.press(Key.Key_S)
    assert {name[0] for name in page.board.scene.waiting} == {"W", "J"}


def test_an_aircraft_shows_its_shots_with_their_odds(player):
    install_mod("box", setup="name,formation,aircraft,column,row,facing\nb,B,B-17,5,8,E\nf,F,Me 109,15,8,W")
    player.set_up("box", "interceptors")
    player.tick(player.page.mods["mine"])
    player.click(player.page.bar.primary)
    player.click_hex(11, 8)
    assert player.page.bar.prompt.detail == "B-17 b, range 3: 2d6, 75% to hit."
    assert player.page.panel.orders.currentItem().text(1) == "2d6  75%"


def test_a_card_is_picked_from_the_list_and_a_gun_is_laid_by_clicking_its_target(player):
    page = player.begin("arcs")
    orders = page.panel.orders
    [item] = orders.findItems("Left 15°, slow", Qt.MatchFlag.MatchExactly)
    player.click(orders.viewport(), QPointF(orders.visualItemRect(item).center()))
    player.press(Key.Key_Space)
    assert player.craft("A1").plans == [("Left 15°", False)]
    player.play_until(lambda page: page.choosing and page.choosing.orders.task == "aim")
    unit, target = page.choosing.unit, page.choosing.option.shots[0].target
    player.press(Key.Key_Up)
    player.click_craft(target)
    player.click_craft(target)
    assert player.craft(unit.craft).targets == {unit.part: target}
    roster = page.panel.roster
    roster.scrollToItem(last := roster.item(roster.rowCount() - 1, 1))
    player.click(roster.viewport(), QPointF(roster.visualItemRect(last).center()))
    assert "damage unknown" in page.panel.portrait.accessibleName()


def test_a_fighter_leaves_by_the_mark_on_the_boards_edge(player):
    install_mod("box", setup="name,formation,aircraft,column,row,facing\nb,B,B-17,5,8,E\nf,F,Me 109,15,1,NW")
    player.set_up("box", "interceptors")
    player.tick(player.page.mods["mine"])
    player.click(player.page.bar.primary)
    board = player.page.board
    edge = board.ground.nearest_on_board(board.ground.place(player.page.choosing.options["leave"].pose))
    for _ in range(2):
        player.click(board, board.camera.to_screen(edge))
    assert player.craft("f").state == "exited"


def test_the_roster_is_worked_by_keyboard(player):
    page = player.begin("box")
    for _ in range(12):
        if not page.panel.roster.hasFocus():
            player.press(Key.Key_Tab)
    chosen = []
    for key in (Key.Key_Right, Key.Key_Down, Key.Key_Left, Key.Key_Left):
        player.press(key)
        chosen.append(page.choosing.craft.id)
    assert chosen == ["N2", "S2", "S1", "N4"]
    assert page.panel.roster.currentItem().text() == (
        "B-17 N4, damage 0 of 20, waiting for an order, North box, column 2, row 8, facing E"
    )
    player.press(Key.Key_Return)
    assert page.board.hasFocus() and page.choosing.craft.id == "N4"
    player.press(Key.Key_R, Key.Key_End, Key.Key_Escape)
    assert page.board.hasFocus() and "J4" in page.panel.portrait.accessibleName()
    assert page.board.rect().contains(page.board.point_of(player.craft("J4")).toPoint())


def test_hurried_play_is_told_to_a_screen_reader_once(player, monkeypatch):
    page, told = player.begin("box"), []
    monkeypatch.setattr(speech, "listening", lambda: True)
    monkeypatch.setattr(speech, "announce", lambda *words, source=None, **_: told.append((source, words)))
    player.press(Key.Key_A, Key.Key_Space)
    bombers, interceptors = (words for source, words in told if source is page.log.list)
    assert (len(bombers), len(interceptors)) == (1 + 8, 12)


def test_bombers_side_by_side_are_not_drawn_over_one_another(player):
    page = player.begin("box")
    ground, bomber = page.board.ground, player.craft("N1")

    def drawn(column, row):
        picture = QImage(300, 300, QImage.Format.Format_Alpha8)
        picture.fill(0)
        scale = art.fit("b17f", *(40 * side for side in ground.size_of(bomber)))
        with draw.painting(picture) as painter:
            art.paint(painter, "b17f", ground.place(axial(column, row)) * 40, scale, 90)
        return {place for place, alpha in enumerate(bytes(picture.constBits())) if alpha > 200}

    middle = drawn(3, 3)
    for neighbour in ((2, 2), (3, 2), (4, 2), (3, 4), (4, 4), (3, 5), (5, 3)):
        assert len(middle & drawn(*neighbour)) < len(middle) / 200


def test_a_new_player_is_told_how_to_play_and_shown_the_aircrafts_data(player):
    page = player.begin("box")
    assert page.log.primer.isVisible() and page.panel.orders.currentItem().text(0) == "Ahead 3"
    assert page.panel.data.isVisible() and page.panel.data.findItems(
        "Speed: 1 to 3", Qt.MatchFlag.MatchStartsWith
    )
    player.press(Key.Key_Space)
    assert not page.log.primer.isVisible() and page.log.list.isVisible()


def test_a_click_on_the_overview_looks_at_that_part_of_the_table(player):
    page, works = player.begin("arcs"), QPointF(1400, 460)
    assert not page.board.camera.seen.contains(works)
    player.click(page.overview, page.overview.camera.to_screen(works))
    assert page.board.camera.seen.contains(works)


def test_no_tag_hides_another_in_a_melee():
    plates, hexes = TagPlacer(), [QPointF(30 * q + 15 * r, 26 * r) for q in range(3) for r in range(3)]
    for centre in hexes:
        plates.keep_clear(centre, 20)
    tags = [plates.place(centre, 17, 36, 19) for centre in hexes + hexes[3:6]]
    assert not any(one.intersects(other) for one, other in combinations(tags, 2))


@pytest.mark.parametrize(("enemies", "tones"), [("N1", ["great", "bad"]), ("Y1", ["grave", "great"])])
def test_the_log_tells_good_news_from_bad_by_the_players_side(qtbot, enemies, tones):
    log = BattleLog({}, frozenset([enemies]), QLabel())
    qtbot.addWidget(log)
    log.show_lines([BattleLine(0, 0, 1, "", kind, "News.", who="N1") for kind in ("destroyed", "escaped")])
    assert [line.tone for line in log.list.lines[1:]] == tones


def test_the_board_pans_and_zooms(player, qtbot):
    board = player.begin("convention").board
    start, middle = board.camera, board.rect().center()
    player.press(Key.Key_Plus, Key.Key_Plus)
    assert board.camera.scale == pytest.approx(start.scale * 1.25**2)
    zoomed, nothing = board.camera, (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    qtbot.mousePress(board, LEFT, pos=middle)
    qtbot.mouseMove(board, middle - QPoint(100, 0))
    qtbot.mouseRelease(board, LEFT, pos=middle - QPoint(100, 0))
    player.press(Key.Key_Down, modifier=Qt.KeyboardModifier.ShiftModifier)
    assert board.camera.x == pytest.approx(zoomed.x + 100 / zoomed.scale) and board.camera.y > zoomed.y
    at = QPointF(middle)
    wheel = QWheelEvent(at, at, QPoint(), QPoint(0, -120), *nothing, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(board, wheel)
    assert board.camera.scale < zoomed.scale
    player.press(Key.Key_F)
    assert board.camera.scale == pytest.approx(start.scale)


def test_a_battle_is_saved_at_each_move_and_resumed_or_deleted_from_its_set_up(player, qtbot):
    player.begin("box")
    player.press(Key.Key_Space, Key.Key_Escape)
    assert isinstance(player.page, SetupPage)
    player.press(Key.Key_R)
    assert (player.hex_of("N1"), player.page.log.list.count()) == ((8, 8), 2)
    player.press(Key.Key_Escape)
    player.click(player.page.shelf.delete_buttons[0])
    player.click(player.screen.findChild(QDialog).accept_button)
    assert list_battles() == ([], [])
    with qtbot.waitSignal(player.screen.left):
        player.click(player.page.bar.button("back"))


def test_watching_can_be_paused_stepped_and_run_to_the_end(player, qtbot):
    Settings().line_delay_ms, Settings().motion = 3000, True
    theme.set_palette(theme.NIGHT)
    install_mod("arcs", settings="setting,value\nturns,7")
    player.set_up("arcs", "watch")
    player.tick(player.page.mods["mine"])
    player.click(player.page.levels.cards["basic"])
    qtbot.mouseClick(player.page.bar.primary, LEFT)
    page = player.page
    qtbot.waitUntil(lambda: len(page.match.log) > 0)
    player.press(Key.Key_Space)
    lines = len(page.match.log)
    player.press(Key.Key_T)
    assert (page.bar.prompt.headline, len(page.match.log)) == ("Paused.", lines + 1)
    qtbot.mouseClick(page.bar.primary, LEFT)
    player.press(Key.Key_H)
    assert page.sheet.isVisible() and page.match.game.setup.level == "basic"


def test_a_roll_in_the_log_opens_its_chart(player):
    log = player.begin("convention", "interceptors").log.list
    player.click(log.viewport(), QPointF(log.visualItemRect(log.item(1)).center()))
    assert any("5–10:  Straight ahead" in words for words in words_on(player.screen.findChild(QDialog)))


def test_a_mods_options_are_offered_and_its_words_stay_words(player):
    name = "<b>Lady</b> & Zoë"
    install_mod(
        "box",
        aircraft=f"aircraft,role,art,speed,hits\n{name},bomber,lancaster,3,9",
        options=f"option,title,replaces,by\nlady,{name},B-17,{name}",
    )
    player.set_up("box")
    player.tick(player.page.mods["mine"])
    assert player.page.options["lady"].text() == name.replace("&", "&&")
    player.tick(player.page.options["lady"])
    player.click(player.page.bar.primary)
    assert player.page.bar.headline.text().startswith(name)


def test_space_begins_after_an_option_is_ticked_by_mouse(player):
    player.set_up("box")
    player.tick(player.page.options["lancasters"])
    player.press(Qt.Key.Key_Space)
    assert player.page.match.game.setup.options == ("lancasters",)


def test_a_damaged_file_is_named_on_the_set_up(player):
    BATTLE.folder.mkdir(parents=True)
    (BATTLE.folder / "odd.battle").write_text("not a battle")
    player.set_up("box")
    assert "odd.battle: it is not a Bomber Campaign battle." in words_on(player.page.shelf)


def test_the_side_panels_hold_their_contents(player):
    page = player.begin("convention")
    player.press(Key.Key_A)
    assert page.log.list.width() <= page.log.width() < 300
    assert player.screen.size().toTuple() == (1280, 720)


def test_a_battle_that_cannot_be_saved_says_so_and_is_not_left_without_a_warning(player):
    Settings().save()
    BATTLE.folder.write_text("a file in the folder's place")
    page = player.begin("box")
    assert page.top.masthead.facts[0].value == "Not saved" and not player.screen.may_close()
    player.click(player.screen.findChild(QDialog).cancel_button)
    player.click(page.bar.button("leave"))
    [warning] = [each for each in player.screen.findChildren(QDialog) if each.isVisible()]
    player.click(warning.cancel_button)
    BATTLE.folder.unlink()
    assert player.page is page and player.screen.may_close() and len(list_battles()[0]) == 1


def test_a_battle_replaced_while_it_is_open_is_kept_beside_the_other_and_the_player_told(player):
    page = player.begin("box")
    path = page.saved.file.path
    path.write_bytes(b"from another computer")
    player.click(page.bar.button("leave"))
    [told] = [each for each in player.screen.findChildren(QDialog) if each.isVisible()]
    assert told.windowTitle() == "There are now two copies of this battle"
    player.click(told.accept_button)
    assert player.page is not page and path.read_bytes() == b"from another computer"
    assert [battle.path.name for battle in list_battles()[0]] == ["box-1-played-here.battle"]


def test_a_battle_is_heard_line_by_line_but_not_when_hurried(player, heard):
    speaker().follow(Settings())
    page = player.begin("box")
    player.play_until(lambda page: any(line.kind == "attack" for line in page.match.log))
    assert not any(sound for _, _, sound in heard)
    Settings().line_delay_ms, before = 1, len(page.match.log)
    player.play_until(lambda page: any(line.kind == "attack" for line in page.match.log[before:]))
    assert {sound.name for _, _, sound in heard if sound} & {"gun_heavy", "cannon"}
