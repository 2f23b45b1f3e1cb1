"""A screen reader's view of a program: a desktop of its own, and what AT-SPI reports there."""

import os
import re
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from ctypes.util import find_library
from dataclasses import dataclass
from pathlib import Path

from jeepney import DBusAddress, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import DBusErrorResponse, unwrap_msg

PATIENCE_SECONDS = 60
MOST_TABS = 40
REGISTRY = "org.a11y.atspi.Registry"
LAUNCHER, REGISTRAR = "/usr/libexec/at-spi-bus-launcher", "/usr/libexec/at-spi2-registryd"
PROGRAMS = ("Xvfb", "openbox", "dbus-daemon", LAUNCHER, REGISTRAR)
LIBRARIES = ("xcb-cursor", "xcb-icccm", "xcb-keysyms", "xkbcommon-x11")
STATES = {4: "checked", 8: "enabled", 12: "focused", 25: "showing"}
KEYSYMS = {
    "Space": 0x20, "Backspace": 0xFF08, "Tab": 0xFF09, "Enter": 0xFF0D, "Escape": 0xFF1B, "Home": 0xFF50,
    "Left": 0xFF51, "Up": 0xFF52, "Right": 0xFF53, "Down": 0xFF54, "End": 0xFF57, "Delete": 0xFFFF,
    **{f"F{n}": 0xFFBD + n for n in range(1, 13)},
}  # fmt: skip
MODIFIERS = {"Shift": 1, "Ctrl": 4}
STRIKE_KEYSYM, LOCK_MODIFIERS, UNLOCK_MODIFIERS = 3, 5, 6


def missing_programs():
    programs = [program for program in PROGRAMS if not shutil.which(program)]
    return programs + [f"lib{library}" for library in LIBRARIES if not find_library(library)]


@dataclass(frozen=True)
class Item:
    bus: object
    owner: str
    path: str

    def call(self, interface, method, signature=None, *arguments):
        address = DBusAddress(self.path, self.owner, interface)
        message = new_method_call(address, method, signature, arguments)
        reply = unwrap_msg(self.bus.send_and_get_reply(message, timeout=PATIENCE_SECONDS))
        return reply[0] if reply else None

    def _property(self, name):
        return self.call("org.freedesktop.DBus.Properties", "Get", "ss", "org.a11y.atspi.Accessible", name)[1]

    @property
    def name(self):
        return self._property("Name")

    @property
    def description(self):
        return self._property("Description")

    @property
    def parent(self):
        return Item(self.bus, *self._property("Parent"))

    @property
    def role(self):
        return self.call("org.a11y.atspi.Accessible", "GetRoleName")

    @property
    def states(self):
        bits = self.call("org.a11y.atspi.Accessible", "GetState")[0]
        return {name for bit, name in STATES.items() if bits >> bit & 1}

    @property
    def box(self):
        return self.call("org.a11y.atspi.Component", "GetExtents", "u", 0)

    @property
    def children(self):
        found = (Item(self.bus, *each) for each in self.call("org.a11y.atspi.Accessible", "GetChildren"))
        return [child for child in found if "showing" in child.states]

    @property
    def text(self):
        return self.call("org.a11y.atspi.Text", "GetText", "ii", 0, -1)

    def press(self):
        self.call("org.a11y.atspi.Action", "DoAction", "i", 0)


class Listener:
    """`heard` is each announcement, and `focus` the item that last said that it had the focus."""

    def __init__(self, bus, environment):
        self.heard, self.focus = [], None
        self._bus, self._environment = bus, environment
        self._events = bus.filter(MatchRule(type="signal"), bufsize=None).queue
        for rule in ("member=Announcement", "member=StateChanged,arg0=focused"):
            bus.send_and_get_reply(message_bus.AddMatch(rule))
        registry = Item(bus, REGISTRY, "/org/a11y/atspi/registry")
        for event in ("object:announcement", "object:state-changed:focused", "window:activate"):
            registry.call(REGISTRY, "RegisterEvent", "sass", event, [], "")

    @contextmanager
    def running(self, *command, **more_environment):
        with _started(command, self._environment | more_environment, stderr=subprocess.PIPE) as self.program:
            yield self.program

    def wait_for(self, wanted):
        """What `wanted()` gives, as soon as that is anything."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        self._listen()
        while True:
            try:
                if found := wanted():
                    return found
            except DBusErrorResponse:
                pass  # The item went while it was being asked.
            assert self.program.poll() is None, self.program.stderr.read()
            assert time.monotonic() < deadline, f"Nothing more was heard after {self.heard[-3:]}"
            self._listen(0.2)

    def key(self, chord):
        *held, key = chord.split("+")
        mask = sum(MODIFIERS[name] for name in held)
        keyboard = Item(self._bus, REGISTRY, "/org/a11y/atspi/registry/deviceeventcontroller")
        strokes = [(KEYSYMS.get(key) or ord(key.lower()), STRIKE_KEYSYM)]
        for code, kind in [(mask, LOCK_MODIFIERS), *strokes, (mask, UNLOCK_MODIFIERS)] if mask else strokes:
            keyboard.call(
                "org.a11y.atspi.DeviceEventController", "GenerateKeyboardEvent", "isu", code, "", kind
            )

    def say(self, chord, expected):
        """Press a key, and give all that is announced up to the words that match `expected`."""
        so_far = len(self.heard)
        self.key(chord)
        return self.wait_for(lambda: re.search(expected, words := " ".join(self.heard[so_far:])) and words)

    def move(self, chord, expected):
        """Press a key, and give the item that has the focus once its name matches `expected`."""
        self.key(chord)
        return self.focused(expected)

    def focused(self, expected):
        def arrived():
            return self.focus and re.search(expected, self.focus.name) and "focused" in self.focus.states

        self.wait_for(arrived)
        return self.focus

    def tab_to(self, expected):
        for _ in range(MOST_TABS):
            before = self.focus
            self.key("Tab")
            self.wait_for(lambda before=before: self.focus != before and "focused" in self.focus.states)
            if re.search(expected, self.focus.name):
                return self.focus
        raise AssertionError(f"Tab never came to {expected}")

    def _listen(self, seconds=0):
        """Wait so long for a signal, and take any that follow close behind."""
        with suppress(TimeoutError):
            self._take(self._bus.recv_until_filtered(self._events, timeout=seconds))
            while True:
                self._take(self._bus.recv_until_filtered(self._events, timeout=0.01))

    def _take(self, signal):
        fields = {field.name: value for field, value in signal.header.fields.items()}
        if fields["member"] == "Announcement":
            self.heard.append(signal.body[3][1])
        elif fields["member"] == "StateChanged" and signal.body[:2] == ("focused", 1):
            self.focus = Item(self._bus, fields["sender"], fields["path"])


@contextmanager
def desktop(folder: Path):
    """A display and buses that nothing else uses, with a screen reader said to be running."""
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    environment |= {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "GSETTINGS_BACKEND": "memory"}
    with ExitStack() as stack:

        def start(*command):
            return stack.enter_context(_started(command, environment, stdout=subprocess.PIPE)).stdout

        display = start("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24").readline()
        environment["DISPLAY"] = f":{display.strip()}"
        start("openbox", "--sm-disable", "--startup", "echo").readline()
        address = start("dbus-daemon", "--session", "--print-address", f"--address=unix:path={folder}/bus")
        environment["DBUS_SESSION_BUS_ADDRESS"] = address.readline().strip()
        session = stack.enter_context(open_dbus_connection(environment["DBUS_SESSION_BUS_ADDRESS"]))
        start(LAUNCHER, "--launch-immediately", "--a11y=1", "--screen-reader=1")
        _wait_for_name(session, "org.a11y.Bus")
        reader_bus = Item(session, "org.a11y.Bus", "/org/a11y/bus").call("org.a11y.Bus", "GetAddress")
        bus = stack.enter_context(open_dbus_connection(reader_bus))
        start(REGISTRAR)
        _wait_for_name(bus, REGISTRY)
        yield Listener(bus, environment)


def _wait_for_name(bus, name):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not bus.send_and_get_reply(message_bus.NameHasOwner(name)).body[0]:
        assert time.monotonic() < deadline, f"{name} did not start"
        time.sleep(0.02)


@contextmanager
def _started(command, environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
    with subprocess.Popen(command, env=environment, stdout=stdout, stderr=stderr, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()
