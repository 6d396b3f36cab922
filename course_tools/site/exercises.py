"""Exports a question as sets of numbers, each with the checker's own ranges and verdicts."""

import sys
from typing import Any

from course_eval.exercises import registry
from course_eval.exercises.markup import markdown_html
from course_eval.exercises.variant import Question, Variant, distinct

SETS = 24
_MOST_DRAWS = 300


def draws(question: Question) -> list[Variant]:
    """Variants that read differently. A question with few wordings has fewer than `SETS`."""
    known = registry.versions(question.id)
    # No assignment has these draws, so the site gives away nobody's graded answer.
    drawn = (registry.variant(known, question.version, "site", n) for n in range(_MOST_DRAWS))
    return distinct(drawn, 1 if question.kind == "function" else SETS, patience=_MOST_DRAWS)


def export(variant: Variant) -> dict[str, Any]:
    """What the page needs. A range is [low, high, its verdict's number], and the first fit wins."""
    shown, largest = variant.shown, sys.float_info.max  # JSON has no infinity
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
        "ranges": ranges,
        "verdicts": [[status, markdown_html(text)] for status, text in verdicts],
    }
