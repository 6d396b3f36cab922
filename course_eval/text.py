"""Numbers and lists as text, and text as words."""

import html
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cache


def escape(value: object) -> str:
    """Text for HTML. The spans keep JupyterLab from typesetting ``$x$`` as mathematics."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(str(value)))


def decimal(value: float, places: int = 3) -> str:
    """Rounded as by hand, where Python's own formatting would make 0.0625 into 0.062.

    >>> decimal(0.0625)
    '0.063'
    """
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else str(float(value))
    with localcontext(rounding=ROUND_HALF_UP):
        return f"{Decimal(repr(float(value))):z.{places}f}"


def p_value(value: float) -> str:
    if math.isnan(value):
        return "undefined"
    if value < 1e-300:
        return "less than 1e-300"
    return decimal(value, 4) if value >= 0.0001 else f"{value:.2e}"


def plural(number: int, noun: str, nouns: str = "") -> str:
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"


def listing(values: Iterable[object], most: int = 12) -> str:
    shown = [repr(value) for value in values]
    more = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + more


def series(parts: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def tokenize(text: str) -> list[str]:
    """Lower-case runs of letters and digits, and the few symbols that are typical of spam.

    >>> tokenize("Win £100 NOW, now!")
    ['win', '£', '100', 'now', 'now', '!']
    """
    return _token().findall(text.lower())


@cache
def _token() -> re.Pattern[str]:
    # To `re` an accent or a vowel sign is no letter, so it would cut a Hindi word into pieces.
    marks = "".join(x for x in map(chr, range(2**16)) if unicodedata.category(x)[0] == "M")
    return re.compile(rf"\w[\w{marks}]*|[!$£€#]")
