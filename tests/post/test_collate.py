import csv
import io
import json

import pytest
from msgspec.structs import replace

from bomber_campaign.campaign.orders.field_order import Cover
from bomber_campaign.campaign.post.return_reader import read_return
from bomber_campaign.records.group.bulletin import Bulletin
from bomber_campaign.records.group.collation import BomberScore, Collation, Received
from bomber_campaign.records.group.forum_posts import briefing
from bomber_campaign.records.group.group_report import group_bulletin
from bomber_campaign.records.group.standings import placings, standings_bulletin
from bomber_campaign.records.reports.pdf import as_rich_text
from tests.cli.test_commands import fly, run, script
from tests.post.pilots import ORDER_FILE, RETURN_FILE, collation_of, kestrel, practised

NASTY = "=<b>[url=x]*a*|{name tail}&amp;"


def collated(tmp_path, *returns, form="json"):
    result = run("collate", ORDER_FILE, *returns, "--format", form, "--out", tmp_path / "report")
    assert result.exit_code == 0, result.output
    return (tmp_path / "report").read_text(encoding="utf-8-sig")


def test_an_order_goes_to_three_pilots_and_their_returns_make_the_report(tmp_path):
    files = [tmp_path / f"{number}.json" for number in range(3)]
    flown = [
        fly("--order", ORDER_FILE, "--bomber", "Second Helping", "--return", files[0], "--policy", "best")
    ]
    flown.append(fly("--order", ORDER_FILE, "--bomber", "Guest", "--return", files[1]))
    ran = run(
        "tour", tmp_path / "a.tour", "--order", ORDER_FILE, "--bomber", "Iron Maiden", "--return", files[2]
    )
    assert ran.exit_code == 0, ran.output
    outcomes = [json.loads(file.read_text("utf-8"))["outcome"] for file in files]
    assert outcomes[:2] == flown and outcomes[2].keys() == flown[0].keys()

    report = json.loads(collated(tmp_path, files[0], tmp_path / "lost.json", *files[1:], tmp_path))
    assert [(each["name"], each["verified"], each.get("result")) for each in report["bombers"][:4]] == [
        ("Second Helping", True, outcomes[0]["result"]),
        ("lost.json", False, None),
        ("Guest", True, outcomes[1]["result"]),
        ("Iron Maiden", True, outcomes[2]["result"]),
    ]
    assert report["bombers"][4]["reason"] == "It is not a file." and report["missing"] == ["Late Again"]
    men, totals = [man for each in outcomes for man in each["crew"].values()], report["totals"]
    assert totals["claims"] == sum(man["kills"] for man in men)
    assert totals["prisoners"] == sum(man["fate"] == "captured" for man in men)
    assert totals["aircraft_lost"] == sum(each["aircraft"] != "serviceable" for each in outcomes)
    story = collated(tmp_path, *files, form="md")
    assert "## Not reported\n\nLate Again." in story and "She was not on the order." in story
    assert story.index("## Second Helping") < story.index("## Iron Maiden") < story.index("## Guest")


def test_a_scripts_dice_are_typed_and_its_rabbits_foot_is_the_seeds(tmp_path):
    for name, text in (
        ("Forced", '[dice]\n"B-1" = [1]'),
        ("Lucky", 'rabbits_feet = 1\n[rerolls]\n"G-4" = [1]'),
    ):
        fly(
            "--order",
            ORDER_FILE,
            "--bomber",
            name,
            "--script",
            script(tmp_path, text),
            "--return",
            tmp_path / name,
        )
    forced, lucky = json.loads(collated(tmp_path, tmp_path / "Forced", tmp_path / "Lucky"))["bombers"]
    assert forced["reason"].startswith("Its dice were typed, and are not those of the order's seed")
    assert lucky["verified"] and read_return((tmp_path / "Lucky").read_bytes()).rolls[0].again == 1


def test_nothing_is_flown_or_overwritten_when_the_files_are_wrong(tmp_path):
    (order := tmp_path / "order.toml").write_bytes(ORDER_FILE.read_bytes())
    assert run("fly", "--return", tmp_path / "r.json").exit_code == 2
    assert run("fly", "--order", order, "--return", order).exit_code == 2
    assert (
        run("tour", tmp_path / "a.tour", "--order", order, "--return", tmp_path / "no" / "r").exit_code == 1
    )
    assert run("collate", order, RETURN_FILE, "--format", "md", "--out", order).exit_code == 1
    assert run("collate", RETURN_FILE, RETURN_FILE, "--format", "md", "--out", tmp_path / "r").exit_code == 1
    assert list(tmp_path.iterdir()) == [order] and order.read_bytes() == ORDER_FILE.read_bytes()


@pytest.fixture(scope="module")
def nasty():
    order = kestrel(group=NASTY, notes=NASTY, target="Abbeville", cover=Cover())
    sent = practised(order, NASTY)
    crew = tuple(replace(man, name=NASTY, town=NASTY) for man in sent.crew)
    sent = replace(sent, pilot=NASTY, words=f"{NASTY}\n# Not a heading", crew=crew)
    collation = collation_of(order, sent, sent)
    assert [each.flaw for each in collation.received] == [None, "doubled"]
    posted = Bulletin(lambda: briefing(collation.verifier))
    return group_bulletin(collation), standings_bulletin([collation]), posted


def test_other_peoples_text_stays_text(nasty, qapp):
    for bulletin in nasty:
        document = bulletin.document()
        bulletin = replace(bulletin, document=lambda document=document: document)
        assert (
            "<b>" not in (html := bulletin.text("html"))
            and "=&lt;b&gt;[url=x]*a*|{name tail}&amp;amp;" in html
        )
        assert "[url=" not in bulletin.text("bbcode")
        assert not any(mark in bulletin.text("md") for mark in ("=<b>", "]*a*", "\n# Not"))
        assert NASTY in as_rich_text(document).toPlainText()
    for bulletin in nasty[:2]:
        rows = list(csv.DictReader(io.StringIO(bulletin.text("csv"))))
        assert rows[0]["name"] == rows[0]["pilot"] == f"'{NASTY}"
        assert not any(cell.startswith("=") for row in rows for cell in row.values())
    assert nasty[1].content("pdf").startswith(b"%PDF")


def test_the_standings_go_by_victories_less_defeats_then_bombing_then_claims():
    released = read_return(RETURN_FILE.read_bytes())

    def raid(**scores):
        collation = Collation(collation_of(kestrel()).verifier)
        for name, (result, percent, claims) in scores.items():
            score = BomberScore(result, True, percent, claims, 0, "", "serviceable", "", 1, 0, 0, 0)
            sent = replace(released, bomber=replace(released.bomber, name=name))
            collation.received.append(Received("", name, sent, score))
        return collation

    first = raid(A=("victory", 75, 9), B=("victory", 20, 0), C=("victory", 30, 1), D=("victory", 30, 1))
    second = raid(a=("defeat", None, 0), B=("draw", 45, 0), E=("victory", 30, 2))
    assert [
        (each.place, each.name, each.totals.bomb_percent, each.totals.men_lost)
        for each in placings([first, second])
    ] == [
        (1, "B", 33, 2),
        (2, "E", 30, 1),
        (3, "C", 30, 1),
        (3, "D", 30, 1),
        (5, "a", 75, 2),
    ]
