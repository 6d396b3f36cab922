"""From a tagger's tags, one for each word, to the spans that they mark."""

from collections.abc import Iterable
from functools import lru_cache

from course_eval._checks.tags import Span, make_span, split_tag

OUTSIDE = {"O"}


def spans(tags: Iterable[str], *, strict: bool | str = False) -> frozenset[Span]:
    """The spans in one sentence, by the rules of the CoNLL shared tasks' script, conlleval.

    ``B-`` begins a span, ``I-`` continues one, and ``O`` is outside. A stray ``I-``, with no span
    of its class to continue, begins one. In BIOES, ``E-`` ends a span and ``S-`` is a whole one.

    With ``strict=True`` a span must begin with ``B-``. With ``strict="BIOES"`` it must also end
    with ``E-``, or be a single ``S-``.

    >>> sorted(spans(["B-PER", "I-PER", "O", "I-LOC"]))
    [Span(label='LOC', start=3, end=4), Span(label='PER', start=0, end=2)]
    >>> sorted(spans(["B-PER", "I-PER", "O", "I-LOC"], strict=True))
    [Span(label='PER', start=0, end=2)]
    """
    if strict not in (False, True, "BIOES"):
        raise ValueError(f"strict must be False, True or 'BIOES', not {strict!r}.")
    try:
        if not isinstance(tags, str):
            return _strict_spans(tuple(tags), strict) if strict else _spans(tuple(tags))
    except TypeError:  # it is not a list, or it is a list of lists
        pass
    raise TypeError(
        "spans takes one sentence's tags, as in ['B-PER', 'I-PER', 'O']. For many sentences, "
        "write [ce.spans(tags) for tags in sentences]. Split a line of text with .split()."
    )


def _strict_spans(tags: tuple[str, ...], strict: bool | str) -> frozenset[Span]:
    prefixes = [split_tag(tag)[0] for tag in tags]
    if strict != "BIOES" and {"E", "S"} & set(prefixes):
        # Another sentence may have no such tag, and could then be read by either scheme's rules.
        raise ValueError('These tags mark where spans end. Give strict="BIOES" for every sentence.')
    ends = "ES" if strict == "BIOES" else "BI"
    found = _spans(tags)
    return frozenset(x for x in found if prefixes[x.start] in "BS" and prefixes[x.end - 1] in ends)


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
