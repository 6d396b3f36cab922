"""A class whose notebooks are already judged, so that a test of marking runs no notebook."""

import base64
import io
from dataclasses import replace
from types import SimpleNamespace

from PIL import Image

from course_tools.assignments.folder import Folder
from course_tools.assignments.record import Item
from course_tools.grading.answers.notebook import Pasted
from course_tools.grading.answers.verdict import BY_HAND, JudgedNotebook, Verdict
from course_tools.grading.marking.desk import Desk
from course_tools.grading.marks import history
from course_tools.grading.marks.class_marks import mark_class
from course_tools.grading.marks.credit import Credit
from course_tools.grading.submissions.roster import Person
from course_tools.storage import digest

ESSAY, SUM = Item("Why", "Why not accuracy?", "written", 5), Item("sum", "A sum", "number", 4)
CREDIT = Credit({("sum", "slip"): 0.25})


def essay(text, pictures=()):
    outcome, held = ("written", BY_HAND) if text or pictures else ("blank", "")
    prompt = "Why is accuracy a poor score for **rare** classes?"
    verdict = Verdict(ESSAY, outcome, text, digest([text, len(pictures)]), prompt, held=held)
    rubric = "- 3: the majority class\n- 2: a better score, such as $`F_1`$"
    return replace(
        verdict, worked="Never saying rare scores well.", rubric=rubric, pictures=pictures
    )


def number(kind):
    """``kind`` is 'right', 'wrong', 'slip' or 'held'."""
    outcome = {"slip": "mistake", "held": "wrong"}.get(kind, kind)
    verdict = Verdict(
        SUM, outcome, kind, digest(kind), "What is 2 + 2?", worked="It is **4**, or 2**2 * 1**2."
    )
    if kind == "held":
        return replace(verdict, held="shows two values", others=(number("right"),))
    return replace(verdict, mistake="slip") if kind == "slip" else verdict


def picture():
    stream = io.BytesIO()
    Image.new("RGB", (600, 200), "teal").save(stream, "PNG")
    return Pasted("image.png", "image/png", base64.b64encode(stream.getvalue()).decode())


class JudgedClass:
    def __init__(self, root):
        self.folder, self.tables = Folder(root, "hw1"), root / "marks/hw1"
        self.work, self.corrections, self.edits = {}, {}, 0

    def hand_in(self, student, text="", sum="right", *, file=None, doubts=(), content=None):
        """It replaces any file of that name. An answer may be given as its verdict."""
        verdicts = (
            essay(text) if isinstance(text, str) else text,
            number(sum) if isinstance(sum, str) else sum,
        )
        content = content or digest([student, *(each.fingerprint for each in verdicts)])
        submission = SimpleNamespace(
            upload=SimpleNamespace(name=file or f"{student}.ipynb", content=content),
            owners=[Person(student, f"Name of {student}")],
            who=student,
            doubts=doubts,
            aside="",
        )
        self.work[submission.upload.name] = submission, JudgedNotebook(student, verdicts=verdicts)

    def grade(self, credit=CREDIT):
        """Each file's two scores, by its name without the suffix."""
        submissions = [submission for submission, _ in self.work.values()]
        results = {name: result for name, (_, result) in self.work.items()}
        keys = SimpleNamespace(folder=self.folder, corrections=self.corrections)
        self.last = mark_class(submissions, results, keys, credit)
        history.save(self.folder, self.last.history)
        self.marks = {
            each.submission.upload.name.removesuffix(".ipynb"): each.marks
            for each in self.last.marked
        }
        return {name: [mark.score for mark in marks] for name, marks in self.marks.items()}

    def on_page(self, question, *, student=None, answer=None, marker="lee", **typed):
        """Types on the screen of one student, or on that of an answer that waits."""
        desk = Desk(self.folder, marker)
        contents = desk.contents()
        screens = contents["questions"][question]
        if student:
            (at,) = [n for n, label in enumerate(contents["students"]) if student in label]
            id = screens["all"][at]["id"]
        else:
            (id,) = [x["id"] for x in screens["hand"] if x["id"].endswith(answer.fingerprint)]
        self.edits += 1
        return desk.save(desk.show(id) | typed | {"id": id, "time": self.edits})
