"""Asks again what a student has worked on: spaced out in time, mixed, and with fresh numbers."""

import html
from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import count
from string import ascii_lowercase

from course_eval.exercises import course_map, outline, progress, registry, schedule
from course_eval.exercises.feedback import Feedback, Note, box
from course_eval.exercises.markup import markdown_html
from course_eval.exercises.number import Number
from course_eval.exercises.review_pool import pool
from course_eval.exercises.standing import History, Standing
from course_eval.exercises.task import help_html
from course_eval.exercises.variant import Variant, distinct
from course_eval.text import plural

_SAVED = Note("To see today's review, choose Run → Run All Cells.")
_NOTHING = "There is nothing to review yet. Answer some exercises in a lesson, and come back."


class Review:
    """Shows the questions that are most due, one at a time, with a box for the answer.

    No answer is typed in a cell, so yesterday's cannot be run against today's question. The
    questions stay the same until all are answered, and only the first answer to each counts.

    >>> Review()
    There is nothing to review yet. Answer some exercises in a lesson, and come back.
    """

    def __init__(self) -> None:
        self._progress, self._pool = progress.here(), pool(outline.here())
        self._student = self._progress.read().student
        self.next()
        if not self._id and _number_due(self._timetable()):
            days = [self._history(id)[at][0] for id, at in self._asking.items()]
            if date.today() not in days:  # today's results stay, above a button for more
                self.more()

    def more(self) -> None:
        """Begin another review, of questions that are not due yet if none is."""
        self.next()
        if not self._id and (ids := schedule.choose(self._timetable(), date.today())):
            asking = {id: len(self._history(id)) for id in ids}
            self._progress.change(lambda record: record.reviews.update({self._student: asking}))
            self.next()

    def next(self) -> None:
        """Go to the first question that has no answer, or to the results."""
        self._record = self._progress.read()
        stored, ids = self._record.reviews.get(self._student, {}), self._pool.versions
        self._asking = {id: at for id, at in stored.items() if id in ids}
        self._id = next((id for id in self._asking if self._known(id) is None), "")
        self._typed, self._reply = "", ""

    def check(self, answer: object) -> Feedback:
        """The verdict on an answer to the question shown. An unreadable one is not counted."""
        variant = self.variant
        self._typed = str(answer)
        feedback = variant.judge(variant.shown.observe(answer))
        self._reply = feedback._repr_html_()
        if feedback.status not in ("blank", "unreadable"):
            self._count(known=feedback.correct)
        return feedback

    def give_up(self) -> None:
        """Show the solution, which counts as a miss."""
        self._reply = Note(f"**Solution.** {self.variant.solution}")._repr_html_()
        self._count(known=False)

    @property
    def variant(self) -> Variant:
        """The question shown. Its numbers are new, unless it has only so many wordings."""
        if not self._id:
            raise ValueError("No question is being asked. Call more() for another review.")
        known, turn = self._pool.versions[self._id], self._asking[self._id] + 1
        # Occasion 0 is the lesson's own numbers, which are passed over.
        draw = partial(registry.variant, known, max(known), self._student)
        drawn = (draw(f"review {n}" if n else 0) for n in count())
        variants = distinct(drawn, turn + 1)
        return variants[turn % len(variants)]

    def _count(self, *, known: bool) -> None:
        id, at, answer = self._id, self._asking[self._id], (date.today(), known)

        def edit(record: Standing) -> None:
            if len(record.history(self._student, id) or []) <= at:  # another tab may have asked it
                record.entry(self._student, id).history.append(answer)

        self._record = self._progress.change(edit)

    def _history(self, id: str) -> History:
        return self._record.history(self._student, id) or []

    def _known(self, id: str) -> bool | None:
        """Whether the first answer in this review was right, or None before there is one."""
        return next((known for _, known in self._history(id)[self._asking[id] :]), None)

    def _timetable(self) -> list[schedule.Due]:
        return self._pool.timetable(self._record, self._student)

    def _result(self, id: str) -> str:
        """Only now is the question named, since its title may tell the method."""
        known = self._pool.versions[id]
        lesson = next(self._pool.titles[due.lesson] for due in self._timetable() if due.id == id)
        day = _day(schedule.due_day(self._history(id)))
        mark = "✓ Known" if self._known(id) else "✗ Missed"
        return f"{mark}: **{known[max(known)].title}** ({lesson}). It comes back on {day}."

    def _heading(self) -> str:
        return f"**Question {list(self._asking).index(self._id) + 1} of {len(self._asking)}**"

    def __repr__(self) -> str:
        if self._id:
            return f"{self._heading()}\n\n{self.variant.shown.prompt}"
        results = "\n\n".join(map(self._result, self._asking))
        known = sum(bool(self._known(id)) for id in self._asking)
        last = f"**In your last review, you knew {known} of {len(self._asking)}.**\n\n{results}\n\n"
        return (last if self._asking else "") + (_when(self._timetable()) or _NOTHING)

    def _html(self) -> str:
        """The inside of a form, whose buttons name actions. Help comes only after an answer."""
        if not self._id:
            questions = self._timetable()
            more = _button("more", "Review more" if _number_due(questions) else "Practise anyway")
            return box(_part("question", markdown_html(repr(self))) + (more if questions else ""))
        variant, rest, other = self.variant, "", _button("give_up", "I don’t know")
        if self._known(self._id) is not None:
            rest = markdown_html(self._result(self._id)) + help_html(variant)
            other = _button("next", "Next")
        return box(
            _part("question", markdown_html(f"{self._heading()}\n\n{variant.body}"))
            + _fields(variant, self._typed)
            + _part("reply", self._reply)
            + f'{rest}<p><button value="check">Check</button>{other}</p>'
        )

    def _ipython_display_(self) -> None:
        from course_eval.widgets.exercise import ReviewWidget

        actions: dict[str, Callable[..., object]] = {
            "check": lambda typed: self.check(typed.strip("\"'“” ")),
            "give_up": self.give_up,
            "next": self.next,
            "more": self.more,
        }
        widget = ReviewWidget(actions, self._html)
        widget.show({"text/plain": repr(self), "text/html": _SAVED._repr_html_()}, {})


def reminder(course: outline.Course, record: Standing, student: str) -> str:
    """A line of Markdown on when the next review is due, or "" if there is nothing to review."""
    chapter = outline.Chapter("review", "Review", None, {})
    if chapter.name not in course.notebooks:
        return ""
    when = _when(pool(course).timetable(record, student))
    return when and f"**{course_map.link(course, chapter)}:** {when}"


def _number_due(questions: list[schedule.Due]) -> int:
    return sum(question.day <= date.today() for question in questions)


def _when(questions: list[schedule.Due]) -> str:
    if due := _number_due(questions):
        return f"{plural(due, 'question is', 'questions are')} due now."
    days = [question.day for question in questions]
    return f"Nothing is due until {_day(min(days))}." if days else ""


def _day(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"


def _fields(variant: Variant, typed: str) -> str:
    if isinstance(variant.question, Number):
        return (
            f"<p><label><em>{variant.question.instruction}</em> "
            f'<input type="text" name="answer" value="{html.escape(typed)}" required '
            'pattern=".*[^ .].*" autocomplete="off"></label></p>'
        )
    return "".join(
        f'<label class="option"><input type="radio" name="answer" value="{letter}" required'
        f"{' checked' if letter == typed else ''}>"
        f"<div>{markdown_html(f'**({letter})** {text}')}</div></label>"
        for letter, text in zip(ascii_lowercase, variant.shown.options, strict=False)
    )


def _part(name: str, content: str) -> str:
    """A part to which the script can move the focus."""
    return f'<div tabindex="-1" class="{name}">{content}</div>'


def _button(action: str, words: str) -> str:
    return f'<button value="{action}" formnovalidate>{words}</button>'
