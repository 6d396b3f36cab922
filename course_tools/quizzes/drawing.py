"""Draws a quiz's variants, and words each question for a student who has no notebook."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import count

from course_eval.exercises import Function, Number, Written, ranges, registry
from course_eval.exercises.feedback import Feedback
from course_eval.exercises.markup import markdown_html
from course_eval.exercises.variant import Variant, distinct
from course_eval.text import decimal
from course_tools.assignments.record import Item, Versions
from course_tools.assignments.selection import Selection
from course_tools.console import cause
from course_tools.quizzes.quiz import Cover, Pool, Quiz, SiteAnswer, Slip, Typeset
from course_tools.storage import digest

_MORE_PLACES = 5
"""A site agrees with the checker on answers with up to this many more decimals than asked for."""
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = dict(zip("\a\b\f\r\t\v", "abfrtv", strict=True))
_LOST_BACKSLASH = re.compile(rf"\$[^$\n]*?([{''.join(_ESCAPES)}])([a-z]+)[^$\n]*\$")
ToHtml = Callable[[str], str]


def asked(chosen: Selection) -> dict[str, str]:
    """A digest of each question, with its wording unless that is the bank's, which may change."""
    found = {}
    for item in chosen.items:
        own: list[str] = []
        if item.id in chosen.written:
            own = [item.title, _model_answer(chosen.written[item.id])]
        elif item.file:
            variant = registry.variant(chosen.versions[item.id], item.version, "trial", 0)
            own = [item.fingerprint, item.title, variant.shown.prompt, variant.working]
        found[item.id] = digest([item.points, item.text, *own])
    return found


def draw(name: str, chosen: Selection, variants: int, secret: str, cover: Cover) -> Quiz:
    pools = []
    for item in chosen.items:
        try:
            pools.append(_pool(item, chosen, variants, f"{secret} {name}"))
        except Exception as error:  # an instructor's own code may raise anything
            raise ValueError(f"{item.id} fails: {cause(error)}") from error
    # A code ends with a digest of what the paper shows, so no other paper's key is taken for its.
    papers = zip(*(pool.variants for pool in pools), strict=True)
    marks = (digest([each.shown for each in paper])[:4].upper() for paper in papers)
    codes = [f"{n:0{len(str(variants))}}-{mark}" for n, mark in enumerate(marks, start=1)]
    return Quiz(name, asked(chosen), codes, pools, cover)


def _pool(item: Item, chosen: Selection, size: int, occasion: str) -> Pool:
    """If a question runs out of new wordings, the papers take turns."""
    if item.kind == "written":
        bare = Written(id=item.id, title=item.title, text=item.text)
        pool = written_pool(chosen.written.get(item.id, bare), printable)
    else:
        pool = pool_of(drawn(chosen.versions[item.id], item.version, size, occasion), printable)
    return pool._replace(points=item.points, variants=(pool.variants * size)[:size])


def drawn(known: Versions, version: int, most: int, occasion: str) -> list[Variant]:
    """So many variants that read differently, or as many as there are."""
    every = (registry.variant(known, version, f"variant-{n}", occasion) for n in count())
    return distinct(every, most)


def pool_of(variants: Sequence[Variant], html: ToHtml) -> Pool:
    question = variants[0].question
    if question.kind not in ("number", "choice", "function"):
        raise ValueError("it is worked in a notebook, on a table of data. Set it with assign.")
    instruction = question.instruction if isinstance(question, Number) else ""
    typeset = tuple(_typeset(variant, html) for variant in variants)
    return Pool(question.id, question.title, question.kind, 1, question.needs, instruction, typeset)


def written_pool(written: Written, html: ToHtml) -> Pool:
    same = Typeset(html(written.text), html(_model_answer(written)))
    return Pool(written.id, written.title, written.kind, 1, "", "", (same,))


def _model_answer(written: Written) -> str:
    """With the rubric, as Markdown."""
    rubric = "\n".join(f"- {' '.join(line.splitlines())}" for line in written.rubric)
    parts = {"Model answer": written.answer, "Rubric": rubric}
    return "\n\n".join(f"**{heading}**\n\n{text}" for heading, text in parts.items() if text)


def _typeset(variant: Variant, html: ToHtml) -> Typeset:
    question = variant.question
    if isinstance(question, Function):
        return Typeset(
            html(f"{variant.body}\n\nWrite this function:\n\n```\ndef {question.signature}:\n```"),
            html(f"{variant.working}\n\n````\n{question.source}````"),
            slips=tuple(_slip("", feedback, html) for _, feedback in variant.diagnoses),
        )
    if isinstance(question, Number):
        return _number(variant, question.decimals, html)
    answers = []
    for position, option in enumerate(variant.shown.options):
        verdict = ranges.look_up(variant.verdicts, position)
        reply = "" if verdict.correct else html(verdict.message)
        answers.append(SiteAnswer(html(option), "", verdict.correct, reply))
    return Typeset(
        html(variant.body),
        html(variant.working),
        f"({variant.key})",
        answers=tuple(answers),
        slips=tuple(
            _slip(f"({gives[0]})", feedback, html) for gives, feedback in variant.diagnoses
        ),
    )


def _number(variant: Variant, places: int, html: ToHtml) -> Typeset:
    accepted = (_steps(each, places) for each in variant.verdicts if each.feedback.correct)
    right = {decimal(step / 10**places, places) for steps in accepted for step in steps}
    key = decimal(variant.key, places)
    slips = [
        _slip(", ".join(re.sub(r"\.0+$", "", x) for x in sorted(wrong, key=float)), feedback, html)
        for gives, feedback in variant.diagnoses
        if (wrong := {decimal(x, places) for x in gives} - right)
    ]
    # Sites show their first answer as the right one, so it is the rounded key.
    answers = [
        SiteAnswer(key, "0", True, ""),
        *_answers(variant.verdicts[:-1], places + _MORE_PLACES, html),
    ]
    return Typeset(
        html(variant.body),
        html(variant.working),
        key,
        ", ".join(sorted(right - {key}, key=float)),
        tuple(dict.fromkeys(answers)),
        tuple(sorted(slips, key=lambda slip: float(slip.gives.split(",")[0]))),
    )


def _answers(verdicts: list[ranges.Range], places: int, html: ToHtml) -> Iterator[SiteAnswer]:
    """Each range as a middle and a tolerance, in short decimals that a site reads exactly."""
    for each in verdicts:
        if steps := _steps(each, places):
            middle, tolerance = (
                f"{(Decimal(twice) / 2).scaleb(-places).normalize():f}"
                for twice in (steps[-1] + steps[0], steps[-1] - steps[0])
            )
            yield SiteAnswer(middle, tolerance, each.feedback.correct, html(each.feedback.message))


def _steps(verdict: ranges.Range, places: int) -> range:
    """The numbers in a range that have so many decimals, in units of the last decimal."""
    scale = 10**places
    low, high = math.floor(verdict.low * scale), math.ceil(verdict.high * scale)
    return range(low + (low / scale < verdict.low), high + (high / scale <= verdict.high))


def _slip(gives: str, feedback: Feedback, html: ToHtml) -> Slip:
    valid = " (a valid method)" if feedback.status == "other-method" else ""
    return Slip(gives, feedback.summary + valid, html(feedback.message))


def printable(markdown: str) -> str:
    """The HTML. What would print wrongly is refused, since a quiz cannot change once it is made."""
    html, fault = as_html(markdown)
    if fault:
        raise ValueError(fault)
    return html


@lru_cache(maxsize=4096)
def as_html(markdown: str) -> tuple[str, str]:
    """The HTML, and why it would show wrongly, if it would."""
    html = markdown_html(_NOT_IN_XML.sub(" ", markdown)).strip()
    if lost := lost_backslash(markdown):
        return html, lost
    if broken := re.search(r'class="math-core-error"[^>]*><code>(.*?)</code>', html, re.DOTALL):
        return html, f"the formula {broken[1].strip()} cannot be typeset."
    if picture := re.search(r'<img src="(?!data:|https://)([^"]*)', html):
        return html, (
            f"the picture {picture[1]} would be missing from the papers. Put the picture itself "
            "in the text, as ![...](data:image/png;base64,...), or give an https address."
        )
    return html, ""


def lost_backslash(text: str) -> str:
    """What to say if a formula was typed in a string that is not raw; else nothing."""
    if not (lost := _LOST_BACKSLASH.search(text)):
        return ""
    command = f"\\{_ESCAPES[lost[1]]}{lost[2]}"
    return f'Python has taken the backslash from {command}. Start that text with r".'
