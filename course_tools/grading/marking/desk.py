"""What the marking page shows and saves, for one marker."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from course_eval.exercises.markup import markdown_html
from course_tools.assignments.folder import Folder
from course_tools.grading.marking.screens import Screen, by_hand, caption, everyone
from course_tools.grading.marks import scripts, tables
from course_tools.grading.marks.hand_mark import CODE, HandMark
from course_tools.grading.marks.ruling import agreed, mistyped, standing
from course_tools.grading.reports.pages import written_html
from course_tools.rendering import templates

_TEMPLATES = templates("course_tools.grading.marking", "page")
_TEMPLATES.filters |= {"markdown": lambda x: Markup(markdown_html(x)), "written": written_html}


class Desk:
    """It follows the files, so ``grade`` can run and sheets can arrive while the page is open."""

    def __init__(self, folder: Folder, marker: str) -> None:
        self.folder, self.table = folder, f"{tables.PAGE}{marker}.csv"
        self._stamp: object = None
        # An open page may still show a screen of an earlier run, so none is forgotten.
        self._screens: dict[str, Screen] = {}
        self._edits: dict[str, float] = {}
        self.refresh()

    def refresh(self) -> None:
        if (stamp := self._files()) != self._stamp:
            self._scripts, self._marks = scripts.load(self.folder), tables.load(self.folder)
            self._stamp = stamp
            self.contents()

    def contents(self) -> dict[str, Any]:
        """Each question's screens, in the two orders that the page offers."""
        questions = []
        for at, answer in enumerate(self._scripts[0].answers):
            views = {"hand": by_hand(self._scripts, at, self._marks)}
            views["all"] = everyone(self._scripts, at)
            listed = {name: list(map(self._listed, screens)) for name, screens in views.items()}
            questions.append({"title": answer.item.title, **listed})
        students = sorted(script.label for script in self._scripts)
        return {"name": self.folder.name, "questions": questions, "students": students}

    def show(self, id: str) -> dict[str, Any]:
        screen = self._screen(id)
        rows = [row for row in standing(screen.rows(self._marks)) if row.is_used]
        current = [row for row in rows if row.code == screen.answer.code]
        found = agreed(current, screen.answer.item.points)
        if found.doubt:
            current = [row for row in current if row.table == self.table]
        page = _TEMPLATES.get_template("screen.html").render(
            screen=screen,
            verdict=screen.verdict,
            reasons=screen.reasons(screen.marks(self._marks)),
            rows=[row for row in rows if row.table != self.table or row not in current],
            students=[replace(screen, scripts=[each], personal=True) for each in screen.scripts],
            caption=caption,
        )
        return self._status(screen) | {
            "html": page,
            "code": screen.answer.code,
            "personal": screen.personal,
            "points": screen.answer.item.points,
            "mark": next((row.mark for row in current if row.mark), ""),
            "extra": next((row.extra for row in current if row.extra), ""),
            "comment": "\n\n".join(dict.fromkeys(row.comment for row in current if row.comment)),
        }

    def save(self, edit: dict[str, Any]) -> dict[str, Any]:
        """The screen's status, once the row is on disk. A mistyped mark is kept, and holds it."""
        screen = self._screen(edit["id"])
        answer, typed = screen.answer, [str(edit[x]).strip() for x in ("mark", "extra", "comment")]
        student = answer.names[0] if screen.personal else ""
        row = HandMark(self.table, answer.item.id.casefold(), str(edit["code"]), student, *typed)
        if not CODE.fullmatch(row.code):
            raise ValueError(f"{row.code!r} is no answer's code.")
        place = row.table, row.subject
        others = [x for x in screen.rows(self._marks) if (x.table, x.subject) != place]
        current = [x for x in standing(others) if x.code == row.code]
        contested = agreed(current, answer.item.points).doubt
        if row.mark or (screen.personal and not contested):
            row = replace(row, settles=" ".join(sorted({x.id for x in others if x.is_used})))
        if edit["time"] >= self._edits.get(screen.id, 0):  # a reload may overtake an earlier edit
            self._edits[screen.id], self._stamp = edit["time"], None
            self._marks.add(row)
            tables.save(self.folder, self._marks, self.table)
            self._stamp = self._files()
        return self._status(screen) | {"problem": mistyped(row, answer.item.points)}

    def _files(self) -> object:
        paths = [scripts.path_of(self.folder), *tables.files(self.folder).values()]
        stats = {path: path.stat() for path in paths if path.exists()}
        return {path: (stat.st_mtime_ns, stat.st_size) for path, stat in stats.items()}

    def _screen(self, id: str) -> Screen:
        if id not in self._screens:
            raise ValueError("There is no such answer. Reload the page.")
        return self._screens[id]

    def _listed(self, screen: Screen) -> dict[str, Any]:
        self._screens[screen.id] = screen
        return {"id": screen.id, "waits": self._status(screen)["waits"]}

    def _status(self, screen: Screen) -> dict[str, Any]:
        scores = [mark.score for mark in screen.marks(self._marks)]
        return {"waits": None in scores, "score": None if None in scores else scores[0]}
