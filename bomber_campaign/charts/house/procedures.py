"""What the loader must know of an option's module. The modules are found by name, as plug-ins are."""

from collections.abc import Collection, Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Protocol

from bomber_campaign.charts.schema.contracts import Contract

_PACKAGE = "bomber_campaign.rules.options"


class OwnProcedure(Protocol):
    @property
    def charts(self) -> Mapping[str, Contract]: ...
    @property
    def moments(self) -> Collection[str]: ...
    def join(self) -> None: ...


@cache
def options_with_modules() -> tuple[str, ...]:
    return tuple(module.name for module in iter_modules(import_module(_PACKAGE).__path__))


def import_every_option() -> None:
    for option in options_with_modules():
        import_module(f"{_PACKAGE}.{option}")


def procedure_of(option: str) -> OwnProcedure | None:
    """The `RULE` of the option's module, joined to the rules. One made only of tables has none."""
    if option not in options_with_modules():
        return None
    rule: OwnProcedure = import_module(f"{_PACKAGE}.{option}").RULE
    rule.join()
    return rule
