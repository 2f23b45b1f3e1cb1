"""Numbers, lists and dates in words. They ignore the system's language, so a report reads alike anywhere."""

import re
from collections.abc import Sequence
from datetime import date

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_MONTHS = "January February March April May June July August September October November December"


def capital(words: str) -> str:
    """Unlike str.capitalize, it leaves the rest alone."""
    return words[:1].upper() + words[1:]


def lower_first(text: str) -> str:
    """Unless it begins with a designation, such as Me 109."""
    words = text.split()
    designation = len(words) > 1 and len(words[0]) == 2 and words[1][0].isdigit()
    return text if designation else text[:1].lower() + text[1:]


def with_article(name: str) -> str:
    """A designation's F is read as a letter: an Fw 190."""
    return f"{'an' if name.lower().startswith(('fw', *'aeiou')) else 'a'} {name}"


def country(name: str) -> str:
    """As it stands in a sentence."""
    return re.sub(r"(?<!the )\bNetherlands", "the Netherlands", name)


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def plural(number: int, one: str, many: str = "") -> str:
    return one if number == 1 else many or f"{one}s"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {plural(number, one, many)}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def number_word(number: int) -> str:
    """To go before a noun: from "no" to "twelve", and then in figures."""
    return _NUMBERS.split()[number] if 0 <= number <= 12 else str(number)


def spelled(number: int) -> str:
    """To stand alone: from "none" to "ninety-nine", and then in figures."""
    if not 12 < number < 100:
        return number_word(number) if number else "none"
    tens, units = divmod(number, 10)
    if tens == 1:
        return _TEENS.split()[units - 3]
    return _TENS.split()[tens - 2] + (f"-{number_word(units)}" if units else "")


def ordinal(number: int) -> str:
    if 1 <= number <= 10:
        return _ORDINALS.split()[number - 1]
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def month_and_year(month: int, year: int) -> str:
    return f"{_MONTHS.split()[month - 1]} {year}"


def month_number(name: str) -> int:
    """From its name, or at least its first three letters; 0 if it is no month's."""
    months = enumerate(_MONTHS.casefold().split(), 1)
    return next((number for number, month in months if name[2:] and month.startswith(name.casefold())), 0)


def long_date(day: date) -> str:
    return f"{day.day} {month_and_year(day.month, day.year)}"


def slug(name: str) -> str:
    """Only what any system allows in a file's name. It may be empty."""
    return re.sub(r"\W+", "-", name.casefold()).strip("-")
