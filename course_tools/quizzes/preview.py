"""``course-eval preview``: own questions as students would get them, and their faults."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from course_eval.exercises import Written, registry
from course_eval.exercises.variant import Question, Variant
from course_eval.text import plural
from course_tools import console, storage
from course_tools.assignments.record import own_questions
from course_tools.assignments.selection import Request, choose
from course_tools.quizzes import drawing, formats
from course_tools.quizzes.quiz import Pool

_TRIED = 20
_UNUSABLE = "To correct"
_BY_POSITION = re.compile(r"(?i)\b(of the above|both \(?[a-e]\)? and \(?[a-e]\b)")


@dataclass
class Previewed:
    """One question, tried on many students. Each of the ``faults`` says where, and then what."""

    id: str
    title: str
    pool: Pool | None = None
    hints: list[list[str]] = field(default_factory=list)
    faults: list[tuple[str, str]] = field(default_factory=list)

    def html(self, markdown: str) -> str:
        """The HTML. If it shows wrongly, that joins the faults."""
        html, fault = drawing.as_html(markdown)
        if fault and (_UNUSABLE, fault) not in self.faults:
            self.faults.append((_UNUSABLE, fault))
        return html


def write_preview(root: Path, file: Path, shown: int) -> bool:
    """Whether every question can be set, after writing the page and printing the faults."""
    questions = own_questions(file)
    trials = [_try(each, questions) for each in {q.id: q for q in questions}.values()]
    page = root / "previews" / f"{file.stem}.html"
    template = formats.TEMPLATES.get_template("preview.html")
    storage.write(page, template.render(file=file.name, trials=trials, shown=shown))
    faults = [(trial.id, *fault) for trial in trials for fault in trial.faults]
    for id, where, what in faults:
        console.say(f"{id}. {where}: {what}")
    found = "" if faults else " Nothing would go wrong on paper, Moodle or Canvas."
    console.say(f"Open previews/{page.name}, with {plural(len(trials), 'question')}.{found}")
    if usable := all(where != _UNUSABLE for _, where, _ in faults):
        choose(Request(files=[file]))  # it refuses what concerns the file as a whole
    return usable


def _try(question: Question | Written, questions: Sequence[Question | Written]) -> Previewed:
    trial, variants = Previewed(question.id, question.title), []
    try:
        if isinstance(question, Written):
            trial.pool = drawing.written_pool(question, trial.html)
        else:
            known = registry.versions(question.id, questions)
            variants = drawing.drawn(known, max(known), _TRIED, "preview")
            trial.hints = [list(map(trial.html, variant.hints)) for variant in variants]
            trial.pool = drawing.pool_of(variants, trial.html)
            registry.require_fair(known, max(known))
    except Exception as error:  # an instructor's own code may raise anything
        # A lost backslash turns a formula's braces into inputs, and that error would mislead.
        texts = [
            x for x in (question.text, getattr(question, "solution", "")) if isinstance(x, str)
        ]
        cause = drawing.lost_backslash("\n".join(texts)) or console.cause(error)
        trial.faults.append((_UNUSABLE, cause.removeprefix(f"{question.id}: ")))
    if trial.pool:
        trial.faults += [*_of_variants(variants), *_of_formats(trial.pool)]
    return trial


def _of_variants(variants: Sequence[Variant]) -> Iterator[tuple[str, str]]:
    if not variants:
        return
    question = variants[0].question
    if len(variants) < _TRIED and question.kind == "number":
        yield "Everywhere", f"it has only {plural(len(variants), 'version')}, so many are shared."
    if any(map(_BY_POSITION.search, variants[0].shown.options)):
        yield "Everywhere", "an option refers to others by their place, and options are shuffled."
    named = [{feedback.mistake for _, feedback in each.diagnoses} for each in variants]
    for mistake in getattr(question, "more_mistakes", ()):
        if hidden := sum(mistake.name not in names for names in named):
            times = f"{hidden} of {len(variants)} versions"
            yield "Everywhere", f"the mistake {mistake.name} gives no wrong answer in {times}."


def _of_formats(pool: Pool) -> Iterator[tuple[str, str]]:
    if pool.needs == "computer":
        yield "Paper", "it needs a computer."
    if pool.kind not in ("number", "choice"):
        yield "Moodle and Canvas", f"it is left out, as they cannot mark a {pool.kind} question."
        return
    if (factor := formats.canvas_factor(pool.variants[0])) > 1:
        yield "Canvas", f"it keeps four decimals, so students type the answer times {factor:,}."
    if (length := formats.canvas_length(pool)) > formats.CANVAS_LONGEST:
        limit = f"{formats.CANVAS_LONGEST:,}"
        yield "Canvas", f"its text is {length:,} characters as HTML, and is dropped over {limit}."
