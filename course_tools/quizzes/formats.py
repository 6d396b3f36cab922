"""A quiz's files, from templates/: papers, keys, Moodle XML, and Canvas's QTI package.

text2qti does not serve: it cuts a range's ends to four decimals, takes one range for a question,
and refuses 0 as an answer.
"""

import base64
import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from string import ascii_lowercase
from typing import Any

from course_eval.significance import normal_table, z_table
from course_tools.quizzes.quiz import RECORD, Pool, Quiz, SiteAnswer, Typeset
from course_tools.rendering import templates, zipped
from course_tools.storage import digest

CANVAS_LONGEST = 16_000
"""Canvas drops a question's text if it is over 16,384 characters once it has rewritten the HTML."""
_PICTURE = re.compile(r'(?<=<img src=")data:image/(\w+)[^;"]*;base64,([^"]*)')


def _ruled(html: str) -> str:
    """HTML as text for a site. That has no style sheet of ours, so a table brings its own lines."""
    return str(html).replace("<table", '<table border="1" cellpadding="4"')


def canvas_factor(variant: Typeset) -> int:
    """What to multiply an answer by, since Canvas rounds a typed number to four decimals."""
    places = len(variant.key.partition(".")[2])
    return int(10**places) if places > 4 else 1


def _scaled_range(answer: SiteAnswer, factor: int) -> list[str]:
    """Its middle and both ends."""
    value, margin = Decimal(answer.value) * factor, Decimal(answer.tolerance) * factor
    return [f"{x:f}" for x in (value, value - margin, value + margin)]


TEMPLATES = templates("course_tools.quizzes")
TEMPLATES.filters["ruled"] = _ruled
TEMPLATES.globals.update(letters=ascii_lowercase, normal_table=normal_table, z_table=z_table)
TEMPLATES.globals.update(canvas_factor=canvas_factor, scaled_range=_scaled_range)


def _render(template: str, quiz: Quiz, **values: object) -> str:
    return TEMPLATES.get_template(template).render(quiz=quiz, **values)


def files(quiz: Quiz) -> dict[str, Callable[[], str | bytes]]:
    """How to make each file, by its name."""
    page = partial(_render, "page.html", quiz, sheet="paper.html", positions=range(len(quiz.codes)))
    found: dict[str, Callable[[], str | bytes]] = {
        RECORD: quiz.to_json,
        "papers.html": partial(page, title=quiz.title),
        "key.html": partial(page, title=f"Key to {quiz.title}", sheet="key.html"),
    }
    # Printed on both sides from one file, a paper could start on the back of another.
    for at, code in enumerate(quiz.codes):
        found[f"papers/{code}.html"] = partial(page, title=f"{quiz.title} {code}", positions=[at])
    if quiz.online():
        found["moodle.xml"] = partial(_render, "moodle.xml", quiz)
        if not too_long_for_canvas(quiz):
            found["canvas.zip"] = partial(_canvas, quiz)
    return found


def too_long_for_canvas(quiz: Quiz) -> list[str]:
    """The ids of the questions whose text it would drop."""
    return [pool.id for _, pool, _ in quiz.online() if canvas_length(pool) > CANVAS_LONGEST]


def canvas_length(pool: Pool) -> int:
    """The length of its longest text there. Canvas gives each picture a long address."""
    parts: Any = TEMPLATES.get_template("parts.html").module
    texts = (_ruled(parts.question(pool, variant)) for variant in set(pool.variants))
    return max(len(_PICTURE.sub(" " * 200, text)) for text in texts)


def _canvas(quiz: Quiz) -> bytes:
    # Canvas overwrites whatever it has imported with the same identifier.
    ident = f"q{digest([quiz.name, quiz.asked, quiz.codes])}"
    pictures: dict[str, bytes] = {}

    def as_file(found: re.Match[str]) -> str:
        """Canvas removes a picture that is part of the text."""
        path = f"images/{digest(found[2])}.{found[1]}"
        pictures[path] = base64.b64decode(found[2])
        return f"%24IMS-CC-FILEBASE%24/{path}"

    questions, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    render = partial(_render, quiz=quiz, ident=ident, questions=questions, settings=settings)
    texts = {
        questions: render("canvas_questions.xml", with_files=partial(_PICTURE.sub, as_file)),
        settings: render("canvas_settings.xml"),
        "imsmanifest.xml": render("canvas_manifest.xml", pictures=pictures),
    }
    return zipped((texts | pictures).items())
