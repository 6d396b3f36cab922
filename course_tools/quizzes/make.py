"""From the instructor's choices to the files in quizzes/NAME, none of which is ever replaced."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from course_eval.exercises import outline
from course_eval.text import listing, plural
from course_tools import console
from course_tools.assignments.practice import require_private
from course_tools.assignments.record import points_text
from course_tools.assignments.selection import Request, choose
from course_tools.quizzes import drawing, formats
from course_tools.quizzes.quiz import RECORD, Cover, Quiz, load
from course_tools.write_once import kept_secret, require_name, write_once

MOST_VARIANTS = 1000
MOST_IN_ALL = 10_000
"""Of variants times questions."""
LONGEST_WRITTEN = 10_000
_BARE = Cover()


def cover_of(title: str, date: str, duration: str, instructions: Sequence[str]) -> Cover:
    """The cover, from the options as typed. A bare number is in minutes."""
    if sum(map(len, (title, date, duration, *instructions))) > LONGEST_WRITTEN:
        raise ValueError(f"A paper's heading can have up to {LONGEST_WRITTEN:,} characters in all.")
    duration = plural(int(duration), "minute") if duration.strip().isdecimal() else duration.strip()
    try:
        html = drawing.printable("\n\n".join(instructions))
    except ValueError as error:
        raise ValueError(f"In --instructions, {error}") from None
    return Cover("", title.strip(), date.strip(), duration, html)


def make_quiz(root: Path, name: str, request: Request, variants: int, cover: Cover = _BARE) -> None:
    """Make the quiz or, if it exists, write whichever of its files are missing."""
    require_name(name, "a quiz", "quiz1")
    if not 1 <= variants <= MOST_VARIANTS:
        raise ValueError(f"--variants takes a number from 1 to {MOST_VARIANTS}, not {variants}.")
    if any(len(text) > LONGEST_WRITTEN for text in request.written):
        raise ValueError(f"A --written question can have up to {LONGEST_WRITTEN:,} characters.")
    folder = root / "quizzes" / name
    quiz = write_once(
        folder / RECORD,
        new=partial(_new, root, folder, request, variants, cover),
        load=partial(load, folder / RECORD),
        changes=partial(_changes, request, variants, cover),
        files=lambda quiz: {folder / name: make for name, make in formats.files(quiz).items()},
    )
    _summarise(quiz)


def _new(root: Path, folder: Path, request: Request, variants: int, cover: Cover) -> Quiz:
    course = outline.read(root)
    cover = cover._replace(course=course.title if course.source else "")
    chosen = choose(request)
    require_private(root, chosen)
    if (size := variants * len(chosen.items)) > MOST_IN_ALL:
        raise ValueError(
            f"{variants} variants of {len(chosen.items)} questions make {size:,}, and the limit is "
            f"{MOST_IN_ALL:,}. Ask for fewer variants or fewer questions."
        )
    secret = kept_secret(folder.parent / "secret.txt")
    return drawing.draw(folder.name, chosen, variants, secret, cover)


def _changes(request: Request, variants: int, cover: Cover, quiz: Quiz) -> str:
    asked = drawing.asked(choose(request, quiz.asked))
    if changed := [id for id in quiz.asked | asked if asked.get(id) != quiz.asked.get(id)]:
        return f"other questions, wording or points ({', '.join(changed)})"
    for option in ("title", "date", "duration", "instructions"):
        if getattr(cover, option) != getattr(quiz.cover, option):
            return f"another --{option}"
    return "" if variants == len(quiz.codes) else f"--variants {len(quiz.codes)}"


def _summarise(quiz: Quiz) -> None:
    online = {number for number, _, _ in quiz.online()}
    rows = []
    for number, pool in enumerate(quiz.pools, start=1):
        notes = [] if number in online else ["paper only"]
        notes += [f"needs a {pool.needs}"] if pool.needs else []
        if (different := len({variant.shown for variant in pool.variants})) < len(quiz.codes):
            notes.append(plural(different, "variant") if different > 1 else "the same for all")
        rows.append((str(number), pool.id, pool.kind, f"{pool.points:g}", ", ".join(notes)))
    console.table(("", "Question", "Kind", "Points", "Note"), rows)
    size = f"{plural(len(quiz.codes), 'variant')} of {quiz.size}"
    console.say(f"{size}. Print quizzes/{quiz.name}/papers.html, and mark with key.html.")
    if long := formats.too_long_for_canvas(quiz):
        console.say(
            f"Wrote moodle.xml, but no canvas.zip: Canvas would drop the text of {listing(long)}, "
            f"which is over {formats.CANVAS_LONGEST:,} characters as HTML. Shorten it."
        )
    elif online:
        worth = points_text(sum(pool.points for _, pool, _ in quiz.online()))
        console.say(f"moodle.xml and canvas.zip have {plural(len(online), 'question')}, {worth}.")
    else:
        console.say("There is no moodle.xml or canvas.zip, as a site could mark no question.")
