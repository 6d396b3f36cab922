"""Draws a quiz's variants, and words each question for a student who has no notebook."""

import inspect
import math
import re
import textwrap
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import count
from string import ascii_lowercase

from course_eval.exercises import Choice, Function, Number, ranges, registry
from course_eval.exercises.markup import markdown_html
from course_eval.exercises.question import Inputs, Mistake, fill
from course_eval.exercises.task import Question
from course_eval.text import decimal
from course_tools.assignments.formulas import for_pages
from course_tools.assignments.record import Item, Versions
from course_tools.assignments.selection import Selection
from course_tools.quizzes.quiz import Pool, Quiz, SiteAnswer, Slip, Typeset
from course_tools.storage import digest

_TRIES = 20
"""How often to draw for a wording that no earlier paper has."""
_MORE_PLACES = 5
"""A site agrees with the checker on answers with up to this many more decimals than asked for."""
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def asked(chosen: Selection) -> dict[str, str]:
    """The bank's wording is left out, since a later release may change it. One's own is not."""
    found = {}
    for item in chosen.items:
        own: list[str] = []
        if item.file:
            question, q = registry.draw(chosen.versions[item.id], item.version, "trial", 0)
            own = [item.fingerprint, item.title, question.prompt(q), fill(question.solution, q)]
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
    if item.kind == "written":
        variants = (Typeset(_html(for_pages(item.text))),) * size
        return Pool(item.id, item.title, item.kind, item.points, "", "", variants)
    question = chosen.question(item)
    draws = _draws(chosen.versions[item.id], item.version, size, occasion)
    variants = tuple(_variant(question, q) for q in draws)
    instruction = question.instruction if isinstance(question, Number) else ""
    return Pool(item.id, item.title, item.kind, item.points, question.needs, instruction, variants)


def _draws(known: Versions, version: int, size: int, occasion: str) -> list[Inputs]:
    """Each with a new wording. If the question runs out of them, the papers take turns."""
    found: dict[str, Inputs] = {}
    repeats = 0
    for attempt in count():
        question, q = registry.draw(known, version, f"variant-{attempt}", occasion)
        repeats = 0 if found.setdefault(question.prompt(q), q) is q else repeats + 1
        if len(found) == size or repeats == _TRIES:
            break
    return (list(found.values()) * size)[:size]


def _variant(question: Question, q: Inputs) -> Typeset:
    text, working = question.body(q), fill(question.solution, q)
    if isinstance(question, Function):
        source = textwrap.dedent(inspect.getsource(question.answer))
        return Typeset(
            _html(f"{text}\n\nWrite this function:\n\n```\ndef {question.signature}:\n```"),
            _html(f"{working}\n\n````\n{source}````"),
            slips=tuple(_slip("", m, q) for m in (*question.mistakes, *question.more_mistakes)),
        )
    variant = Typeset(_html(text), _html(working))
    if isinstance(question, Choice):
        return _with_options(variant, question, q)
    return _with_numbers(variant, question, q)


def _with_options(variant: Typeset, question: Choice, q: Inputs) -> Typeset:
    verdicts, answers, slips = question.verdicts(q), [], []
    for position, text in enumerate(question.texts(q)):
        verdict = ranges.look_up(verdicts, position)
        reply = "" if verdict.correct else _html(verdict.message)
        answers.append(SiteAnswer(_html(text), "", verdict.correct, reply))
        if not verdict.correct:
            slips.append(Slip(f"({ascii_lowercase[position]})", verdict.summary, reply))
    return variant._replace(key=f"({question.key(q)})", answers=tuple(answers), slips=tuple(slips))


def _with_numbers(variant: Typeset, question: Number, q: Inputs) -> Typeset:
    places, verdicts = question.decimals, question.verdicts(q)
    right = {
        decimal(step / 10**places, places)
        for each in verdicts
        if each.feedback.correct
        for step in _steps(each, places)
    }
    key = decimal(question.key(q), places)
    if key not in right:
        raise ValueError(f"with decimals={places}, its own answer {key} would be marked wrong.")
    slips = []
    for mistake in (*question.mistakes, *question.more_mistakes):
        wrong = {decimal(x, places) for x in ranges.given_by(mistake.gives, q)} - right
        if wrong:
            listed = ", ".join(re.sub(r"\.0+$", "", x) for x in sorted(wrong, key=float))
            slips.append(_slip(listed, mistake, q))
    slips.sort(key=lambda slip: float(slip.gives.split(",")[0]))
    # Sites show their first answer as the right one, so it is the rounded key.
    answers = [SiteAnswer(key, "0", True, ""), *_answers(verdicts[:-1], places + _MORE_PLACES)]
    return variant._replace(
        key=key,
        also_right=", ".join(sorted(right - {key}, key=float)),
        answers=tuple(dict.fromkeys(answers)),
        slips=tuple(slips),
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


def _slip(gives: str, mistake: Mistake, q: Inputs) -> Slip:
    summary = mistake.words + " (a valid method)" * mistake.valid
    return Slip(gives, summary, _html(fill(mistake.feedback, q)))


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
