"""Exports questions as sets of numbers, each with the checker's own ranges and verdicts."""

import base64
import pickle
import sys
from collections.abc import Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from course_eval.exercises import outline, registry, schedule
from course_eval.exercises.function import Function
from course_eval.exercises.function_judge import FunctionJudge
from course_eval.exercises.in_browser import PortableJudge, own_criterion
from course_eval.exercises.markup import markdown_html, mathml
from course_eval.exercises.number import Number
from course_eval.exercises.review_pool import ReviewPool
from course_eval.exercises.variant import Question, Variant, distinct
from course_tools.site import packs

SETS = 24
_MOST_DRAWS = 300


def _source(question: Question) -> tuple[Sequence[Any] | None, Path | None]:
    """The own questions that it is among, and their file. Neither, if it is the bank's."""
    if question.id in registry.catalogue() and question in registry.versions(question.id).values():
        return None, None
    for file in outline.here().question_files:
        listed = registry.read_file(file)
        if any(each.id == question.id for each in listed):
            return listed, file
    raise ValueError(
        f"A page would hold the key of {question.id!r}, whose file is not listed for students. "
        f"List it under practice in {outline.FILE}, or take the question out of the notebook."
    )


def draws(question: Question) -> list[Variant]:
    """Variants that read differently. A question with few wordings has fewer than `SETS`."""
    known = registry.versions(question.id, _source(question)[0])
    cases = max(map(registry.case_sets, known.values()))
    # No assignment has these draws, so the site gives away nobody's graded answer.
    drawn = (
        registry.variant(known, question.version, "site", n, cases) for n in range(_MOST_DRAWS)
    )
    return distinct(drawn, 1 if question.kind == "function" else SETS, patience=_MOST_DRAWS)


def packed_judge(variant: Variant) -> str:
    """The judge of a function, for `respond`. It is empty if a case cannot be sent."""
    question, formulas = variant.question, {}
    assert isinstance(question, Function)
    judge = FunctionJudge(question, variant.inputs)
    _, file = _source(question)
    if file and question.criterion:
        vars(judge)["criterion"] = partial(
            own_criterion, file.read_bytes(), question.id, question.version
        )

    def typeset(tex: str, block: bool) -> str:
        formulas[tex, block] = mathml(tex, block)
        return ""

    for diagnosis, _ in judge.wrong_runs:
        markdown_html(diagnosis.message, typeset=typeset)
    try:
        packed = pickle.dumps(PortableJudge(judge, question.answer.__name__, formulas), protocol=5)
    except (pickle.PicklingError, AttributeError, TypeError):  # which one depends on the object
        return ""
    return base64.b64encode(packed).decode("ascii")


def export(variant: Variant) -> dict[str, Any]:
    """What the page needs. A range is [low, high, its verdict's number], and the first fit wins."""
    question, shown = variant.question, variant.shown
    largest = sys.float_info.max  # JSON has no infinity
    verdicts: dict[tuple[str, str], int] = {}
    ranges = []
    for low, high, feedback in variant.verdicts:
        verdict = (feedback.status, f"**{feedback.heading}** {feedback.message}")
        number = verdicts.setdefault(verdict, len(verdicts))
        ranges.append([max(low, -largest), min(high, largest), number])
    options = (markdown_html(text).strip() for text in shown.options)
    return {
        "body": markdown_html(shown.prompt if shown.kind == "function" else variant.body),
        "hints": list(map(markdown_html, variant.hints)),
        "solution": markdown_html(variant.solution),
        "options": [html.removeprefix("<p>").removesuffix("</p>") for html in options],
        "whole": shown.whole,
        "percent": isinstance(question, Number) and question.in_percent(variant.inputs),
        "ranges": ranges,
        "verdicts": [[status, markdown_html(text)] for status, text in verdicts],
    }


def key(question: Question) -> str:
    """What a browser keeps the student's progress under, so its form cannot change."""
    return f"{question.id}.{question.version}"


def write_sets(question: Question, site: Path) -> str:
    """The address of the question's sets. They are written once, however many pages set it."""
    return packs.shared(site, key(question), lambda: list(map(export, draws(question))))


def export_review(pool: ReviewPool, site: Path) -> dict[str, Any]:
    """What review.js reads, with titles as HTML. Each question's sets go into ``site``."""
    latest = [versions[max(versions)] for versions in pool.versions.values()]
    return {
        "rules": {
            "intervals": schedule.INTERVALS,
            "questions": schedule.QUESTIONS,
            "mostOfALesson": schedule.MOST_OF_A_LESSON,
        },
        "lessons": [{"lesson": name, **each._asdict()} for name, each in pool.lessons.items()],
        "titles": {name: escape(title) for name, title in pool.titles.items()},
        "questions": {
            question.id: {
                "key": key(question),
                "title": escape(question.title),
                "instruction": getattr(question, "instruction", ""),
                "pack": write_sets(question, site),
            }
            for question in latest
        },
    }
