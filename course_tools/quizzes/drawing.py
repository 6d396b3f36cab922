"""Draws a quiz's variants, and words each question for a student who has no notebook."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import count

from course_eval.exercises import Function, Number, ranges, registry
from course_eval.exercises.feedback import Feedback
from course_eval.exercises.markup import markdown_html
from course_eval.exercises.variant import Variant, distinct
from course_eval.text import decimal
from course_tools.assignments.record import Item
from course_tools.assignments.selection import Selection
from course_tools.quizzes.quiz import Pool, Quiz, SiteAnswer, Slip, Typeset
from course_tools.storage import digest

_MORE_PLACES = 5
"""A site agrees with the checker on answers with up to this many more decimals than asked for."""
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def asked(chosen: Selection) -> dict[str, str]:
    """A digest of each question, with its wording unless that is the bank's, which may change."""
    found = {}
    for item in chosen.items:
        own: list[str] = []
        if item.id in chosen.written:
            own = [item.title, _model_answer(item, chosen)]
        elif item.file:
            variant = registry.variant(chosen.versions[item.id], item.version, "trial", 0)
            own = [item.fingerprint, item.title, variant.shown.prompt, variant.working]
        found[item.id] = digest([item.points, item.text, *own])
    return found


def draw(name: str, chosen: Selection, variants: int, secret: str) -> Quiz:
    pools = []
    for item in chosen.items:
        try:
            pools.append(_pool(item, chosen, variants, f"{secret} {name}"))
        except Exception as error:  # an instructor's own code may raise anything
            cause = error if type(error) is ValueError else f"{type(error).__name__}: {error}"
            raise ValueError(f"{item.id} fails: {cause}") from error
    # A code ends with a digest of what the paper shows, so no other paper's key is taken for its.
    papers = zip(*(pool.variants for pool in pools), strict=True)
    marks = (digest([each.shown for each in paper])[:4].upper() for paper in papers)
    codes = [f"{n:0{len(str(variants))}}-{mark}" for n, mark in enumerate(marks, start=1)]
    return Quiz(name, asked(chosen), codes, pools)


def _pool(item: Item, chosen: Selection, size: int, occasion: str) -> Pool:
    """If a question runs out of new wordings, the papers take turns."""
    if item.kind == "written":
        same = Typeset(_html(item.text), _html(_model_answer(item, chosen)))
        return Pool(item.id, item.title, item.kind, item.points, "", "", (same,) * size)
    question, known = chosen.question(item), chosen.versions[item.id]
    drawn = (registry.variant(known, item.version, f"variant-{n}", occasion) for n in count())
    variants = tuple(map(_typeset, distinct(drawn, size)))
    instruction = question.instruction if isinstance(question, Number) else ""
    turns = (variants * size)[:size]
    return Pool(item.id, item.title, item.kind, item.points, question.needs, instruction, turns)


def _model_answer(item: Item, chosen: Selection) -> str:
    """With the rubric, as Markdown. Only a question from a file has them."""
    if not (written := chosen.written.get(item.id)):
        return ""
    rubric = "\n".join(f"- {' '.join(line.splitlines())}" for line in written.rubric)
    parts = {"Model answer": written.answer, "Rubric": rubric}
    return "\n\n".join(f"**{heading}**\n\n{text}" for heading, text in parts.items() if text)


def _typeset(variant: Variant) -> Typeset:
    question = variant.question
    if isinstance(question, Function):
        return Typeset(
            _html(f"{variant.body}\n\nWrite this function:\n\n```\ndef {question.signature}:\n```"),
            _html(f"{variant.working}\n\n````\n{question.source}````"),
            slips=tuple(_slip("", feedback) for _, feedback in variant.diagnoses),
        )
    if isinstance(question, Number):
        return _number(variant, question.decimals)
    answers = []
    for position, option in enumerate(variant.shown.options):
        verdict = ranges.look_up(variant.verdicts, position)
        reply = "" if verdict.correct else _html(verdict.message)
        answers.append(SiteAnswer(_html(option), "", verdict.correct, reply))
    return Typeset(
        _html(variant.body),
        _html(variant.working),
        f"({variant.key})",
        answers=tuple(answers),
        slips=tuple(_slip(f"({gives[0]})", feedback) for gives, feedback in variant.diagnoses),
    )


def _number(variant: Variant, places: int) -> Typeset:
    accepted = (_steps(each, places) for each in variant.verdicts if each.feedback.correct)
    right = {decimal(step / 10**places, places) for steps in accepted for step in steps}
    key = decimal(variant.key, places)
    slips = [
        _slip(", ".join(re.sub(r"\.0+$", "", x) for x in sorted(wrong, key=float)), feedback)
        for gives, feedback in variant.diagnoses
        if (wrong := {decimal(x, places) for x in gives} - right)
    ]
    # Sites show their first answer as the right one, so it is the rounded key.
    answers = [
        SiteAnswer(key, "0", True, ""),
        *_answers(variant.verdicts[:-1], places + _MORE_PLACES),
    ]
    return Typeset(
        _html(variant.body),
        _html(variant.working),
        key,
        ", ".join(sorted(right - {key}, key=float)),
        tuple(dict.fromkeys(answers)),
        tuple(sorted(slips, key=lambda slip: float(slip.gives.split(",")[0]))),
    )


def _answers(verdicts: list[ranges.Range], places: int) -> Iterator[SiteAnswer]:
    """Each range as a middle and a tolerance, in short decimals that a site reads exactly."""
    for each in verdicts:
        if steps := _steps(each, places):
            middle, tolerance = (
                f"{(Decimal(twice) / 2).scaleb(-places).normalize():f}"
                for twice in (steps[-1] + steps[0], steps[-1] - steps[0])
            )
            yield SiteAnswer(middle, tolerance, each.feedback.correct, _html(each.feedback.message))


def _steps(verdict: ranges.Range, places: int) -> range:
    """The numbers in a range that have so many decimals, in units of the last decimal."""
    scale = 10**places
    low, high = math.floor(verdict.low * scale), math.ceil(verdict.high * scale)
    return range(low + (low / scale < verdict.low), high + (high / scale <= verdict.high))


def _slip(gives: str, feedback: Feedback) -> Slip:
    valid = " (a valid method)" if feedback.status == "other-method" else ""
    return Slip(gives, feedback.summary + valid, _html(feedback.message))


@lru_cache(maxsize=4096)
def _html(markdown: str) -> str:
    """What would print wrongly is refused here, since a quiz cannot change once it is made."""
    html = markdown_html(_NOT_IN_XML.sub(" ", markdown)).strip()
    if broken := re.search(r'class="math-core-error"[^>]*><code>(.*?)</code>', html, re.DOTALL):
        raise ValueError(f"the formula {broken[1].strip()} cannot be typeset.")
    if picture := re.search(r'<img src="(?!data:|https://)([^"]*)', html):
        raise ValueError(
            f"the picture {picture[1]} would be missing from the papers. Put the picture itself "
            "in the text, as ![...](data:image/png;base64,...), or give an https address."
        )
    return html
