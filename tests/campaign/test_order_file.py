"""A field order reads as people type and save it, and its mistakes are named by line."""

import datetime
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bomber_campaign.campaign.orders.field_order import (
    BadOrder,
    Cover,
    FieldOrder,
    Slot,
    Weather,
    said_in_full,
)
from bomber_campaign.campaign.orders.fitting import fit
from bomber_campaign.campaign.orders.order_file import open_order, read_order, write_order
from bomber_campaign.campaign.orders.order_keys import tidy_notes

TEXT = (Path(__file__).parents[1] / "fixtures/orders/order-v1.toml").read_text(encoding="utf-8")
HAMM = FieldOrder(
    group="Kestrel Group",
    raid=7,
    theatre="eighth",
    mission=12,
    target="Hamm",
    date=datetime.date(1943, 3, 4),
    options=("random_events",),
    seed=4417,
    notes="Rail yards. Stay tight.",
    weather=Weather("poor", "good"),
    cover=Cover({2: "good", 3: "fair", 4: "poor"}, {4: "poor", 3: "fair", 2: "good"}),
    bomber=(Slot("Second Helping", "lead", "low"),),
)


def read(text):
    return read_order(text.encode(), fit)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_it_reads_however_it_was_saved(encoding, newline):
    text = TEXT.replace("Kestrel", "Crécerelle").replace("\n", newline)
    assert read_order(text.encode(encoding), fit) == replace(HAMM, group="Crécerelle Group")


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('target = "Hamm"', 'Target = " HAMM "'),
        ('target = "Hamm"', "target\u00a0= “Hamm”"),
        ('"eighth"', "'Eighth'"),
        ("1943-03-04", '"1943-3-4"'),
        ("1943-03-04", '"4th March 1943"'),
        ("1943-03-04", '"Mar. 4, 1943"'),
        ("1943-03-04", "1943-03-04T06:00:00"),
        ('["random_events"]', '"Random events"'),
        ("4417", '"4417"'),
        ("[[bomber]]", "[Bomber]"),
        ('"lead"', '"Lead"'),
        ("[weather]", '[WEATHER]\nalps = "roll"'),
        (TEXT, f"```toml\n{TEXT}```"),
        (TEXT, f"[CODE]\n{TEXT}[/CODE]"),
        ("group =", "version = 1\n  group ="),
    ],
    ids=lambda value: value[:20],
)
def test_it_reads_however_it_was_typed(clean, typed):
    assert clean in TEXT
    assert read(TEXT.replace(clean, typed)) == HAMM


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ('"Hamm"', '"Ham"', 'Line 5: no target "Ham". Did you mean Hamm'),
        ('"Hamm"', "Hamm", "Line 5: this cannot be read .* quotation marks"),
        ("theatre", "theater", 'theatre is needed.*\nLine 3: no key "theater". Did you mean theatre'),
        ('"eighth"', '"eigth"', "Line 3: .* Did you mean eighth"),
        ("random_events", "random_event", "Line 7: .* Did you mean random_events"),
        ("1943-03-04", '"4/3/1943"', "Line 6: .* is not a date"),
        ('base = "good"', 'base = "god"', "Line 13: .* Did you mean good"),
        ('home = { 4 = "poor"', 'home = { 12 = "poor"', "Line 17: cover cannot be set in zone 12"),
        ('"Rail yards. Stay tight."', '"""a\n]b"\n"""\nraids = 1', 'Line 12: no key "raids"'),
        ('"low"', '"low"\n[[bomber]]\nname = "b"\nplace = "tale"', "Line 25: .* Did you mean tail"),
        ('"low"', '"low"\n[[bomber]]\nplace = "tail"', "Line 23: name is needed"),
        ('"low"', '"low"\n[[bomber]]\nname = "second helping"', "Line 24: .* listed twice"),
        ('"low"', '"low"\nseed = 1', "Line 23: seed belongs at the top"),
        ("raid = 7", "raid = true", "Line 2: raid must be a whole number"),
        (
            "raid = 7",
            "version = 2\nwing = 3",
            "^Line 2: this order is of version 2, from a newer release[^\n]*$",
        ),
        ("Kestrel", "K" * 61, "Line 1: group can have at most 60"),
        ("Stay", "s" * 4000, "Line 9: notes can have at most 4,000"),
        ("Stay", "s" * 100_000, "at most 100,000 bytes"),
        ("seed", "a." * 40_000 + "a", "at most 5,000 full stops"),
        ("[cover]", "[" + "a." * 1500 + "a]", "nested too deeply"),
        ("4417", "9" * 5000, "too long"),
        ("4417", "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_line(clean, typed, message):
    with pytest.raises(BadOrder, match=f"(?i){message}"):
        read(TEXT.replace(clean, typed))


def test_by_night_there_is_no_place_and_no_cover():
    with pytest.raises(
        BadOrder, match=r"Line 3: there is no formation by night.*\nLine 4: .* cover by night"
    ):
        read('theatre = "lancaster"\ntarget = "Berlin"\nplace = "lead"\ncover.out.2 = "good"')


def test_a_file_is_named_in_its_faults(tmp_path):
    with pytest.raises(BadOrder, match=r"lost\.toml: No such file"):
        open_order(tmp_path / "lost.toml", fit)


def test_it_is_said_in_words():
    assert said_in_full(
        replace(HAMM, cover=Cover({2: "good", 3: "good"}), mission=None), "Second Helping"
    ) == (
        "Set by order (Kestrel Group, raid 7): the target (Hamm), the date (4 March 1943), the place (lead), "
        "the squadron (low), the weather at the target (poor), the weather at base (good), "
        "the cover on the way out (good in zones 2 and 3) and the dice (seed 4417)."
    )


@settings(max_examples=40)
@given(st.text(max_size=40))
def test_whatever_its_words_it_is_read_as_it_was_written(words):
    order = replace(HAMM, notes=tidy_notes(f'{words} “a” """ \\ <b>'), mods=())
    assert read_order(write_order(order).encode()) == order


@settings(max_examples=150)
@given(st.integers(0, len(TEXT)), st.integers(0, 12), st.text("[]{}\"'=.,\n#\\ 01a", max_size=4))
def test_a_mangled_order_is_read_or_refused(at, cut, put):
    with suppress(BadOrder):
        assert read(TEXT[:at] + put + TEXT[at + cut :]).target == "Hamm"
