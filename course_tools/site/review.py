"""Exports what the review page asks from: the course's pool, and the schedule's constants."""

from html import escape
from pathlib import Path
from typing import Any

from course_eval.exercises import schedule
from course_eval.exercises.review_pool import ReviewPool
from course_tools.site import exercises


def export(pool: ReviewPool, site: Path) -> dict[str, Any]:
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
                "key": exercises.key(question),
                "title": escape(question.title),
                "instruction": getattr(question, "instruction", ""),
                "pack": exercises.write_sets(question, site),
            }
            for question in latest
        },
    }
