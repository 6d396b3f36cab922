"""From a tagger's tags, one for each word, to the spans that they mark."""

from collections.abc import Iterable
from functools import lru_cache

from course_eval._checks.tags import Span, make_span, split_tag

OUTSIDE = {"O"}


def spans(tags: Iterable[str]) -> frozenset[Span]:
    """The spans in one sentence, by the rules of the CoNLL shared tasks' script, conlleval.

    ``B-`` begins a span, ``I-`` continues one, and ``O`` is outside. A stray ``I-``, with no span
    of its class to continue, begins one. In BIOES, ``E-`` ends a span and ``S-`` is a whole one.

    >>> sorted(spans(["B-PER", "I-PER", "O", "I-LOC"]))
    [Span(label='LOC', start=3, end=4), Span(label='PER', start=0, end=2)]
    """
    try:
        if not isinstance(tags, str):
            return _spans(tuple(tags))
    except TypeError:  # it is not a list, or it is a list of lists
        pass
    raise TypeError(
        "spans takes one sentence's tags, as in ['B-PER', 'I-PER', 'O']. For many sentences, "
        "write [ce.spans(tags) for tags in sentences]. Split a line of text with .split()."
    )


@lru_cache(maxsize=2**16)  # a good system's tags are mostly those of gold
def _spans(tags: tuple[str, ...]) -> frozenset[Span]:
    found = []
    inside, start = None, 0  # the class of the span that is open, and where it began
    for position, tag in enumerate((*tags, "O")):  # one more O closes the last span
        if tag in OUTSIDE:
            if inside is not None:
                found.append(make_span(inside, start, position))
                inside = None
            continue
        prefix, label = split_tag(tag)
        if label != inside or prefix in "BS":
            if inside is not None:
                found.append(make_span(inside, start, position))
            inside, start = label, position
        if prefix in "ES":
            found.append(make_span(label, start, position + 1))
            inside = None
    return frozenset(found)
