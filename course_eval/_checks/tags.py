"""Reads tags such as B-PER, and recognises a column of them."""

import re
from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

_TAG = re.compile(r"([BIESLU])(?:[-_](.+))?")
_SAME_AS = {"L": "E", "U": "S"}  # BILOU's names for last and unit


class Span(NamedTuple):
    """The words from ``start`` up to, but not including, ``end``, counting from 0.

    >>> name = Span("PER", 0, 2)
    >>> ["Ada", "Lovelace", "wrote"][name.start : name.end]
    ['Ada', 'Lovelace']
    """

    label: str
    start: int
    end: int


make_span = lru_cache(maxsize=2**16)(Span)  # the same few recur, and finding beats building


@cache
def split_tag(tag: str) -> tuple[str, str | None]:
    """The prefix and the class."""
    if isinstance(tag, str) and tag == "O":
        return "O", None
    if not isinstance(tag, str) or not (match := _TAG.fullmatch(tag)):
        raise ValueError(
            f"{tag!r} is not a tag. Tags are text such as 'B-PER', 'I-PER' and 'O' (the capital "
            "letter). If yours are numbers, look up their names first. If they are bare classes, "
            "put 'I-' before each but 'O'."
        )
    if match[2] == "O":
        raise ValueError(f"{tag!r} would make a class of O, which means outside. Write it as 'O'.")
    return _SAME_AS.get(match[1], match[1]), str(match[2] or "span")


def look_like_tags(labels: Collection[object]) -> bool:
    """Whether these classes are the parts of spans. The grades B and E are not."""
    # A whole sentence's tags may have been given as one label.
    labels = {
        x for tags in labels for x in (tags if isinstance(tags, tuple) else str(tags).split())
    }
    matches = [_TAG.fullmatch(str(label)) for label in labels if label != "O"]
    prefixes = {match[1] for match in matches if match}
    if not matches or not all(matches):
        return False
    if any(match and match[2] for match in matches):
        return {"B", "I"} <= prefixes or "O" in labels
    return {"B", "I"} <= prefixes and "O" in labels
