"""Chooses questions and points, from what an instructor typed on the command line."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from course_eval.exercises import registry
from course_eval.exercises.function import Function
from course_eval.exercises.variant import Question
from course_eval.exercises.written import Written
from course_eval.text import listing
from course_tools.assignments import record as records
from course_tools.assignments.record import Item, Versions
from course_tools.challenges.labelled import ChallengeOptions

_CHALLENGE = (
    Item("predictions", "Your predictions", "predictions", 1, "predictions"),
    Item("forecast", "Your forecast", "forecast", 0, "forecast"),
)


@dataclass(frozen=True)
class Request:
    """The options --lessons, --exercises, --questions, --written, --points and --challenge."""

    lessons: Sequence[str] = ()
    exercises: Sequence[str] = ()
    files: Sequence[Path] = ()
    written: Sequence[str] = ()
    points: Sequence[str] = ()
    challenge: ChallengeOptions | None = None
    practice: bool = False

    @property
    def copies(self) -> dict[str, Path]:
        """The files of own questions, by what `Item.file` calls their copies."""
        return {f"questions-{number}.py": file for number, file in enumerate(self.files, start=1)}


@dataclass(frozen=True)
class Selection:
    items: Sequence[Item]
    """In the order in which they are asked, with the written questions last."""
    versions: Mapping[str, Versions]
    """By id, for every question that is drawn."""
    written: Mapping[str, Written]
    """By id, the written questions that come from a file."""

    def question(self, item: Item) -> Question:
        return self.versions[item.id][item.version]


def choose(request: Request, earlier: Collection[str] = ()) -> Selection:
    """The latest version of each question, tried once so that a faulty one is refused now.

    ``earlier`` has the ids that this request gave when it was first made. Each lesson is then
    read in the edition of that time, whatever it has gained or retired since.
    """
    items = list(_CHALLENGE if request.challenge else ())
    last, versions, written = list[Item](), {}, {}
    for id, known, file in _questions(request, earlier):
        if id in {item.id for item in (*items, *last)} or id.startswith("written-"):
            raise ValueError(f"The id {id!r} is taken. Give your own question another.")
        if isinstance(known, Written):
            written[id] = known
            last.append(Item(id, known.title, "written", 1, file=file, text=known.text))
        else:
            versions[id] = known
            items.append(_item(len(items) + 1, known, file))
    items += last
    for number, text in enumerate(request.written, start=1):
        if not text.strip():
            raise ValueError('--written needs the question itself, as in --written "Explain ...".')
        items.append(Item(f"written-{number}", "In your own words", "written", 1, text=text))
    if not items:
        raise ValueError(
            "Choose the questions with --lessons 2,5,6, --exercises, --questions or --written."
        )
    return Selection(_with_points(items, request.points), versions, written)


def _questions(
    request: Request, earlier: Collection[str]
) -> Iterator[tuple[str, Versions | Written, str]]:
    ids = [id for lesson in request.lessons for id in _of_lesson(lesson, earlier)]
    for id in dict.fromkeys([*ids, *request.exercises]):
        yield id, registry.versions(id), ""
    for copy, path in request.copies.items():
        own = records.own_questions(path)
        for id, question in {question.id: question for question in own}.items():
            known = question if isinstance(question, Written) else registry.versions(id, own)
            yield id, known, copy


def _of_lesson(lesson: str, earlier: Collection[str]) -> list[str]:
    name = int(lesson) if lesson.isdecimal() else lesson
    if not (ids := registry.catalogue(name)):
        raise ValueError(f"--lessons takes numbers, as in 2,5,6, or cases, not {lesson!r}.")
    editions = [set(edition) for edition in registry.editions(name)]
    fitting = [edition for edition in editions if edition and edition <= set(earlier)]
    chosen = max(fitting, key=len, default=editions[-1])
    return [id for id in ids if id in chosen]


def _item(number: int, known: Versions, file: str) -> Item:
    question = known[max(known)]
    variable = question.answer.__name__ if isinstance(question, Function) else f"answer_{number}"
    if not variable.isidentifier():
        raise ValueError(f"{question.id}: write the answer with def, as students use its name.")
    try:
        mark = records.fingerprint(known, question.version)
        registry.require_fair(known, question.version)
    except Exception as error:
        raise ValueError(f"{question.id} fails: {type(error).__name__}: {error}") from error
    item = Item(question.id, question.title, question.kind, 1, variable, question.version, file)
    return replace(item, fingerprint=mark, case_sets=registry.case_sets(question))


def _with_points(items: list[Item], settings: Sequence[str]) -> list[Item]:
    ids = [item.id for item in items]
    points = {}
    for setting in settings:
        id, _, text = (part.strip() for part in setting.rpartition("="))
        if id and id not in ids:
            raise ValueError(f"--points names {id!r}, but the questions are {listing(ids, 100)}.")
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not 0 < value <= 1000 or id in points:
            raise ValueError(
                f"--points cannot use {setting!r}. Give one number above 0 and up to 1000 for all "
                f"the questions, and any exceptions by id, as in --points 1.5,{ids[-1]}=4."
            )
        points[id] = value
    usual = {item.id: points.get("", 1.0) if item.points else 0.0 for item in items}
    return [replace(item, points=(usual | points)[item.id]) for item in items]
