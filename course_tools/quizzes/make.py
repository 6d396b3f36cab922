"""From the instructor's choices to the files in quizzes/NAME, none of which is ever replaced."""

import re
import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from filelock import FileLock

from course_eval.text import plural
from course_tools import console
from course_tools.assignments.released_notebook import points_text
from course_tools.assignments.selection import Request, choose
from course_tools.quizzes import drawing, lms, paper
from course_tools.quizzes.quiz import Quiz, load, save
from course_tools.storage import write

MOST_VARIANTS = 1000
MOST_IN_ALL = 10_000
"""Of variants times questions."""
LONGEST_WRITTEN = 10_000


def make_quiz(root: Path, name: str, request: Request, variants: int) -> None:
    """Make the quiz or, if it exists, write whichever of its files are missing."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,49}", name):
        raise ValueError(
            f"{name!r} cannot name a quiz. Use up to 50 letters, digits, hyphens and underscores, "
            "as in quiz1."
        )
    if not 1 <= variants <= MOST_VARIANTS:
        raise ValueError(f"--variants takes a number from 1 to {MOST_VARIANTS}, not {variants}.")
    if any(len(text) > LONGEST_WRITTEN for text in request.written):
        raise ValueError(f"A --written question can have up to {LONGEST_WRITTEN:,} characters.")
    folder = root / "quizzes" / name
    record = folder / "record.json"
    folder.parent.mkdir(exist_ok=True)
    with FileLock(folder.parent / ".lock"):
        if record.exists():
            quiz = _made_before(load(record), request, variants)
        else:
            quiz = _new(folder, request, variants)
            save(record, quiz)
        for path, content in _files(quiz).items():
            if not (folder / path).exists():
                write(folder / path, content())
    _summarise(quiz)


def _new(folder: Path, request: Request, variants: int) -> Quiz:
    chosen = choose(request)
    if (size := variants * len(chosen.items)) > MOST_IN_ALL:
        raise ValueError(
            f"{variants} variants of {len(chosen.items)} questions make {size:,}, and the limit is "
            f"{MOST_IN_ALL:,}. Ask for fewer variants or fewer questions."
        )
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise ValueError(
            f"{folder} has files but no record.json. It may have gone out, so it stays as it is. "
            "Restore record.json from a backup, or choose another name."
        )
    return drawing.draw(folder.name, chosen, variants, _secret(folder.parent / "secret.txt"))


def _made_before(quiz: Quiz, request: Request, variants: int) -> Quiz:
    asked = drawing.asked(choose(request, quiz.asked))
    changed = [id for id in quiz.asked | asked if asked.get(id) != quiz.asked.get(id)]
    if changed or variants != len(quiz.codes):
        how = f"other questions, wording or points ({', '.join(changed)})"
        raise ValueError(
            f"{quiz.name} has been made already, with "
            f"{how if changed else f'--variants {len(quiz.codes)}'}. It may have gone out, so it "
            "stays as it is: choose another name. If no student has seen it, you can delete "
            f"quizzes/{quiz.name} and start again."
        )
    console.say(f"{quiz.name} has been made already, and stays as it is.")
    return quiz


def _secret(path: Path) -> str:
    if not path.exists():
        write(path, secrets.token_hex(16) + "\n")
        path.chmod(0o600)
    secret = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    if not re.fullmatch("[0-9a-f]{32}", secret):
        raise ValueError(
            f"{path} is damaged. Restore it from a backup, or delete it to get a new secret. "
            "The quizzes that you have made stay as they are."
        )
    return secret


def _files(quiz: Quiz) -> dict[str, Callable[[], str | bytes]]:
    def page(title: str, sheet: Callable[[Quiz, int], str], *positions: int) -> str:
        return paper.page(title, [sheet(quiz, position) for position in positions])

    every = range(len(quiz.codes))
    files: dict[str, Callable[[], str | bytes]] = {
        "papers.html": partial(page, quiz.name, paper.paper, *every),
        "key.html": partial(page, f"Key to {quiz.name}", paper.key, *every),
    }
    # Printed on both sides from one file, a paper could start on the back of another.
    for position, code in enumerate(quiz.codes):
        files[f"papers/{code}.html"] = partial(page, f"{quiz.name} {code}", paper.paper, position)
    if quiz.online():
        files |= {"moodle.xml": partial(lms.moodle, quiz), "canvas.zip": partial(lms.canvas, quiz)}
    return files


def _summarise(quiz: Quiz) -> None:
    online = {number for number, _, _ in quiz.online()}
    rows = []
    for number, pool in enumerate(quiz.pools, start=1):
        notes = ["paper only"] * (number not in online)
        notes += [f"needs a {pool.needs}"] * bool(pool.needs)
        if (different := len({variant.shown for variant in pool.variants})) < len(quiz.codes):
            notes.append(plural(different, "variant") if different > 1 else "the same for all")
        rows.append((str(number), pool.id, pool.kind, f"{pool.points:g}", ", ".join(notes)))
    console.table(("", "Question", "Kind", "Points", "Note"), rows)
    size = f"{plural(len(quiz.codes), 'variant')} of {quiz.size}"
    console.say(f"{size}. Print quizzes/{quiz.name}/papers.html, and mark with key.html.")
    if online:
        worth = points_text(sum(pool.points for _, pool, _ in quiz.online()))
        console.say(f"moodle.xml and canvas.zip have {plural(len(online), 'question')}, {worth}.")
    else:
        console.say("There is no moodle.xml or canvas.zip, as a site could mark no question.")
