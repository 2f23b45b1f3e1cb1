"""How long the strategic map takes to draw: python benchmarks/map_speed.py

Set QT_SCALE_FACTOR=2 for a high-DPI screen. Times are processor time, so a busy machine matters little.
"""

import os
import statistics
import time
from collections import defaultdict
from contextlib import contextmanager

from PySide6.QtWidgets import QApplication

from bomber_campaign.geography.atlas import atlas
from bomber_campaign.geography.projection import LatLon
from bomber_campaign.geography.route import Route
from bomber_campaign.gui.kit import theme
from bomber_campaign.gui.map import MapView, Plan, Progress, Remark

times = defaultdict(list)


@contextmanager
def timed(name):
    start = time.process_time()
    yield
    times[name].append((time.process_time() - start) * 1000)


def fly(view, zones):
    """A raid of so many zones, due east across the North Sea."""
    route = Route(
        LatLon(53.23, -0.54), tuple(LatLon(53.3, 1.5 * n - 0.54) for n in range(1, zones)), "Target"
    )
    plan = Plan(route, cover_zone=4)
    with timed("a new mission's chart"):
        view.show_mission(plan, Progress(banner="Take-off"))
        view.repaint()
    for zone in range(2, zones + 1):
        remarks = tuple(Remark(flown, "1 wave") for flown in range(2, zone))
        with timed("the first frame of a step"):
            view.show_mission(plan, Progress(zone, escort="p47", remarks=remarks, banner=f"Zone {zone}"))
            view.repaint()
        with timed("any other frame"):
            view.repaint()


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    theme.install(app)
    with timed("loading the outlines"):
        atlas()
    view = MapView()
    view.resize(792, 756)
    view.show()
    app.processEvents()
    for zones in range(2, 12):
        fly(view, zones)
    for name, taken in times.items():
        print(f"{name:28} median {statistics.median(taken):5.1f} ms, worst {max(taken):5.1f} ms")


if __name__ == "__main__":
    main()
