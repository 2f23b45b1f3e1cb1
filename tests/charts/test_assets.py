"""A mod's drawings, pictures and sounds: found before ours, and never trusted."""

import io
import struct
import wave
import zipfile

import pytest

from bomber_campaign.charts.assets.asset_kinds import DRAWING, PICTURE, SOUND
from bomber_campaign.charts.assets.resolver import Assets
from bomber_campaign.charts.loader import check, load_theatre
from bomber_campaign.charts.mods import Mod, read_mod
from bomber_campaign.paths import RESOURCES

TABLE = b"setting,value\nattacks,2\n"


def svg(inside='<path d="M0 0h9v9z"/>', before="", box="0 0 10 10"):
    return f'{before}<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{inside}</svg>'.encode()


def png(side):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", side, side)


def wav(seconds):
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 1, 100, 0, "NONE", ""))
        sound.writeframes(bytes(100 * seconds))
    return file.getvalue()


def test_the_last_mod_comes_first_and_ours_last():
    first, last = (Mod(name, {"art/ME109.svg": svg(f"<title>{name}</title>")}) for name in ("first", "last"))
    assert "last" in Assets([first, last]).find(DRAWING, "me109", "aircraft").text
    assert Assets([first]).find(DRAWING, "b17f.svg", "aircraft").name == "b17f"
    assert Assets().find(DRAWING, "../controls/up-dark", "aircraft") is None


def test_a_zip_brings_its_drawing_to_the_campaign(tmp_path):
    with zipfile.ZipFile(tmp_path / "mine.zip", "w") as archive:
        archive.writestr("mine/figures.csv", TABLE)
        archive.writestr("mine/art/b25.svg", svg())
    mods = [read_mod(tmp_path / "mine.zip")]
    assert check(mods) == []
    assert load_theatre("eighth", mods).assets.find(DRAWING, "B25.svg", "aircraft").data == svg()


def test_a_file_past_its_limit_is_never_read_and_refuses_only_itself(tmp_path):
    (tmp_path / "figures.csv").write_bytes(TABLE)
    with (tmp_path / "b25.svg").open("wb") as file:
        file.truncate(50_000_000)
    mod = read_mod(tmp_path)
    assert (list(mod.files), check([mod])) == (["figures.csv"], [])
    assert Assets([mod]).refusal(DRAWING, "b25").cause == "a drawing may be at most 0.5 MB"


DOUBLING = "".join(f'<g id="g{n}"><use href="#g{n + 1}"/><use href="#g{n + 1}"/></g>' for n in range(30))


@pytest.mark.parametrize(
    ("kind", "data", "cause"),
    [
        (DRAWING, svg("<script>1</script>"), "<script>"),
        (DRAWING, svg('<g onload="1"/>'), "script"),
        (DRAWING, svg('<image href="other.png"/>'), "<image>"),
        (DRAWING, svg('<use href="other.svg#a"/>'), "outside itself"),
        (DRAWING, svg('<g fill="URL( other.svg#a)"/>'), "outside itself"),
        (DRAWING, svg('<style>@import "other.css";</style>'), "outside itself"),
        (DRAWING, svg(before='<?xml-stylesheet href="other.css"?>'), "outside itself"),
        (DRAWING, svg(before='<!DOCTYPE svg [<!ENTITY a "b">]>'), "entities"),
        (DRAWING, svg(DOUBLING), "10,000 shapes"),
        (DRAWING, svg('<g id="a"><use href="#a"/></g>'), "using itself"),
        (DRAWING, svg("<g>" * 99 + "</g>" * 99), "nested"),
        (DRAWING, svg(box="0 0 nan 0"), "viewBox"),
        (DRAWING, svg()[:-3], "not a sound SVG"),
        (PICTURE, png(30_000), "4,096 pixels"),
        (PICTURE, svg(), "not a PNG"),
        (SOUND, wav(61), "60 seconds"),
        (SOUND, b"RIFF", "not a plain WAV"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unfit_file_is_passed_over_with_its_cause(kind, data, cause):
    assets = Assets([Mod("mine", {f"thing{kind.suffix}": data})])
    assert assets.find(kind, "thing", "aircraft") is None
    assert cause in assets.refusal(kind, "thing").cause


def test_our_own_drawings_and_plain_files_are_fit():
    files = {path.name: path.read_bytes() for path in (RESOURCES / "aircraft").glob("*.svg")}
    inkscape = svg('<sodipodi:namedview inkscape:export-filename="C:\\b25.png"/>', '<?xml version="1.0"?>')
    assert (
        Assets([Mod("mine", {**files, "i.svg": inkscape, "a.png": png(64), "a.wav": wav(2)})]).refusals()
        == []
    )
