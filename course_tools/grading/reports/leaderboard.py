"""A challenge's results: each student's place, the page for the class, and the instructor's key."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from course_eval.results.inference import Interval
from course_eval.text import decimal
from course_tools.assignments.record import Record
from course_tools.challenges.make import FIRST
from course_tools.challenges.scoring import Gain, HiddenLabels
from course_tools.grading.marks.class_marks import Marked
from course_tools.grading.marks.mark import Mark
from course_tools.grading.marks.spreadsheet import as_csv
from course_tools.grading.reports import outputs, pages
from course_tools.storage import digest

PAGE, TABLE = "leaderboard.html", "challenge.csv"
_ANIMALS = (
    "badger", "bison", "crane", "falcon", "gecko", "heron", "ibex", "koala",
    "lemur", "lynx", "marten", "otter", "puffin", "tapir", "wren", "zebra",
)  # fmt: skip


@dataclass(frozen=True)
class Placing:
    """How one submission did. ``ranks`` is None in a class too large to rank."""

    work: Marked
    pseudonym: str
    predicted: str
    score: Interval
    gains: Sequence[Gain]
    ranks: tuple[int, int] | None
    forecast: Sequence[float] | None

    @property
    def forecast_was(self) -> str:
        """'too high', 'too low' or 'right'; '' if there is none."""
        if not self.forecast:
            return ""
        low, high = self.forecast
        score = round(self.score.estimate, 3)  # as it is shown
        if score < round(low, 3):
            return "too high"
        return "too low" if score > round(high, 3) else "right"


@dataclass(frozen=True)
class Leaderboard:
    hidden: HiddenLabels
    placings: Mapping[str, Placing]
    """By the name of the upload, from the highest score."""


def of_class(record: Record, hidden: HiddenLabels, marked: Sequence[Marked]) -> Leaderboard:
    """The places of all whose predictions could be scored and do not wait for a marker."""
    counted = [each for each in marked if each.marks and not each.submission.aside]
    entries = {x.submission.upload.name: x for x in counted if _value(x.marks[0])}
    predicted = {name: _value(work.marks[0]) for name, work in entries.items()}
    ranks, names = hidden.ranks(predicted), _pseudonyms(record, entries)
    placings = []
    for name, work in entries.items():
        own, forecast = predicted[name], _value(work.marks[1])
        score, gains = hidden.tested(own)
        placings.append(Placing(work, names[name], own, score, gains, ranks.get(name), forecast))
    placings.sort(key=lambda each: (-each.score.estimate, each.pseudonym))
    return Leaderboard(hidden, {each.work.submission.upload.name: each for each in placings})


def _value(mark: Mark) -> Any:
    """The answer that the mark is for. Of several, it is the one that earns what a marker gave."""
    values = [x for x in (mark.verdict, *mark.verdict.others) if x.outcome == "accepted"]
    if mark.score is None or not values:
        return None
    given = mark.score - mark.extra
    return min(values, key=lambda x: abs(x.share * x.item.points - given)).observed["value"]


def _pseudonyms(record: Record, entries: Mapping[str, Marked]) -> dict[str, str]:
    """Names that stay the same from run to run, and that only the secret links with an id."""
    names = {}
    for name, work in entries.items():
        whose = name if work.submission.doubts else work.submission.who or name
        code = digest(["pseudonym", record.secret, whose])
        names[name] = f"{_ANIMALS[int(code[0], 16)]}-{code[1:]}"
    short = {name: full[: full.index("-") + 5] for name, full in names.items()}
    shared = Counter(short.values())
    return {name: x if shared[x] == 1 else names[name][: len(x) + 4] for name, x in short.items()}


def page(record: Record, board: Leaderboard) -> str:
    """The page for the class. It has no name or id."""
    placings = list(board.placings.values())
    baselines = board.hidden.best_gains
    forecasts = [each for each in placings if each.forecast]
    middles = [(statistics.mean(x.forecast or ()), x.score.estimate) for x in forecasts]
    # The weakest few would squeeze everyone else into a corner.
    drawn = placings[: math.ceil(0.9 * len(placings))]
    intervals = [*(x.score for x in drawn), baselines[-1].score]
    return pages.render(
        PAGE,
        record=record,
        hidden=board.hidden,
        placings=placings,
        baselines=baselines,
        forecasts=forecasts,
        outcomes=Counter(each.forecast_was for each in forecasts),
        gap=statistics.median([middle - score for middle, score in middles] or [0]),
        first=next(each for each in baselines if each.baseline == FIRST),
        score_ticks=_ticks([end for x in intervals for end in (x.low, x.high)]),
        forecast_ticks=_ticks([value for pair in middles for value in pair] or [0, 1]),
    )


def _ticks(values: Sequence[float]) -> list[float]:
    """Round numbers from below the least of the values to above the greatest."""
    low, high = min(values), max(values)
    step = next(step for step in (0.01, 0.02, 0.05, 0.1, 0.2) if high - low <= 5 * step)
    first = min(math.floor(low / step), round(1 / step) - 1)
    return [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def table(board: Leaderboard) -> bytes:
    """The instructor's table, which says who is who."""
    same = defaultdict(list, {given: [name] for name, given in board.hidden.baselines.items()})
    for each in board.placings.values():
        same[each.predicted].append(each.pseudonym)
    heading = "student,file,pseudonym,score,low,high,best rank,worst rank,baselines beaten"
    rows = [[*heading.split(","), "forecast low", "forecast high", "same predictions as"]]
    for file, x in board.placings.items():
        numbers = [decimal(n, 4) for n in (x.score.estimate, x.score.low, x.score.high)]
        numbers += [*map(str, x.ranks or ("", "")), str(sum(gain.beats for gain in x.gains))]
        numbers += [decimal(end, 4) for end in x.forecast] if x.forecast else ["", ""]
        twin = next((name for name in same[x.predicted] if name != x.pseudonym), "")
        who = map(outputs.as_text, (x.work.submission.who, file, x.pseudonym))
        rows.append([*who, *numbers, outputs.as_text(twin)])
    return as_csv(rows)
