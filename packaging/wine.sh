#!/usr/bin/env bash
# Run the tests that need no window, and a mission offscreen, on Python for Windows under Wine.
# It needs wine and micromamba. Any arguments go to pytest, in place of those tests.
set -euo pipefail
cd "$(dirname "$0")/.."
for tool in wine micromamba; do
    command -v "$tool" >/dev/null || { echo "This needs $tool on the path." >&2; exit 1; }
done

place="$PWD/build/wine"
export WINEPREFIX="$place/prefix" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe="
export WINEPATH="Z:$place/python/Library/bin" QT_QPA_PLATFORM=offscreen

if ! cmp -s pyproject.toml "$place/installed.toml"; then
    micromamba create --quiet --yes --platform win-64 --prefix "$place/python" --channel conda-forge python=3.13
    # Wine 8 cannot load the newest Qt. And pip judges markers by this system, so it would leave out colorama.
    python3 -m pip install --quiet --disable-pip-version-check --no-compile --upgrade \
        --target "$place/python/Lib/site-packages" --platform win_amd64 --python-version 3.13 \
        --only-binary=:all: ".[test]" PySide6-Essentials==6.8.3 colorama
    rm -f "$place/python/DLLs/_wmi.pyd" # Wine 8 crashes in it, and Python does without.
    wine winecfg -v win10
    cp pyproject.toml "$place/installed.toml"
fi

mission="tests/gui/mission/test_screen.py::test_a_mission_is_flown_by_one_key_or_one_button"
beyond_wine=(
    # Wine 8 has no bcryptprimitives.dll, which the reader of workbooks needs.
    --ignore tests/modding/test_workbooks.py
    --deselect tests/modding/test_installed.py::test_lock_files_and_other_papers_are_ignored
    --deselect tests/modding/test_installed.py::test_a_table_saved_only_in_a_form_that_cannot_be_read
    --deselect tests/modding/test_mitchells.py::test_it_plays_the_same_from_a_workbook
    # Nor has it CopyFile2, which shutil calls.
    --deselect tests/modding/test_pitfalls.py::test_a_mods_own_campaign_keeps_an_id
    --deselect tests/records/history/test_managing.py::test_a_tour_that_another_program_holds
    # Its folder of fonts is empty, so Qt has only the game's own.
    --deselect tests/records/reports/test_reading_back.py::test_a_pdf_prints_any_script
)
# Python for Windows cannot use a Unix file as a standard stream, so it is given pipes.
pytest() { : | wine "$place/python/python.exe" -m pytest -q -p no:cacheprovider "$@" 2>&1 | cat; }
if [ $# -gt 0 ]; then
    pytest "$@"
else
    status=0
    pytest --ignore tests/gui "${beyond_wine[@]}" || status=$?
    pytest "$mission" || status=$?
    exit "$status"
fi
