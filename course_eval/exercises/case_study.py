"""Questions that hand over a table of predictions, and leave the method to the student."""

import io
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from course_eval.exercises.dice import Dice
from course_eval.exercises.feedback import Feedback, any_of, slips
from course_eval.exercises.number import read_number
from course_eval.exercises.observe import Observation, observe
from course_eval.exercises.question import Diagnosis, Inputs, Mistake, Statement, fill
from course_eval.text import series

BLANK = '{"better": ..., "lead": ..., "p": ...}'
_HOW = (
    'Give `"better"` as `"A"`, `"B"` or `"cannot tell"`, `"lead"` as A\'s score minus B\'s to '
    '3 decimal places, and `"p"` as the two-sided p-value.'
)
_VERDICTS = {"a": "A", "b": "B", "cannot tell": "cannot tell", "can't tell": "cannot tell"}
_SMALL = 0.02
"""Below this, any two p-values count as the same."""
_SLIPS = slips(
    ("lead-reversed", "Gave B's score minus A's", "Give the lead as A's score minus B's."),
    (
        "verdict-unearned",
        "Named a winner without a significant lead",
        "Your numbers are right. Can luck explain a lead with that p-value?",
    ),
    (
        "verdict-withheld",
        "Named no winner despite a significant lead",
        "Your numbers are right. What does that p-value say, at the 5% level?",
    ),
    (
        "verdict-reversed",
        "Named the system with the lower score",
        "Your numbers are right. The lead is A's score minus B's, so who is ahead?",
    ),
)

Analysis = Callable[[Any], tuple[float, float]]
"""From the table, as a DataFrame, to A's lead and its p-value."""


class Claim(NamedTuple):
    better: str
    lead: float
    p: float

    def __str__(self) -> str:
        p = "p < 0.001" if self.p <= 0.001 else f"p = {self.p:.3f}"
        who = "you cannot tell" if self.better == "cannot tell" else f"{self.better} is better"
        return f"A's lead is {self.lead:.3f}, with {p}, so {who}".replace("-", "−")


def as_frame(table: str) -> Any:
    """A table that travels as CSV, as a new DataFrame."""
    import pandas as pd

    return pd.read_csv(io.StringIO(table))


def observe_claim(answer: object) -> Observation:
    """A dict as the text of its JSON, and anything else as it is."""
    if not isinstance(answer, dict):
        return observe(answer)
    fields = {k.strip().lower(): observe(x) for k, x in dict.items(answer) if type(k) is str}
    given = {key: x["value"] for key, x in fields.items() if x["form"] != "blank"}
    return observe(json.dumps(given, ensure_ascii=False) if given else None)


def read_claim(observed: Observation) -> Claim | Feedback:
    """What the student claims, or the feedback that says why there is no claim."""
    if observed["form"] == "blank":
        return Feedback("blank", "Replace each `...` with what you find, and run the cell again.")
    try:
        given = dict(json.loads(observed["value"]))
        better, lead, p = (given[key] for key in Claim._fields)
    except (ValueError, TypeError, KeyError, RecursionError):
        return Feedback("unreadable", f"Fill in all three parts of `{BLANK}`. {_HOW}")
    if (said := " ".join(str(better).lower().replace("’", "'").split())) not in _VERDICTS:
        reason = 'Give `"A"`, `"B"` or `"cannot tell"`. No test shows that two systems are equal.'
        return Feedback("unreadable", reason, detail=f"Your answer: {better}")
    is_bound = "<" in str(p)
    p = re.sub(r"^p? *(<|=)", "", p) if isinstance(p, str) else p
    lead, p = (read_number(observe(number)) for number in (lead, p))
    if isinstance(lead, Feedback) or isinstance(p, Feedback) or abs(lead) > 1 or not 0 <= p <= 1:
        how = "Give the lead and the p-value as one number each, such as `0.025` and not `2.5`."
        return Feedback("unreadable", how)
    if is_bound and p >= _SMALL:
        return Feedback("unreadable", "Give the p-value itself, such as `0.013`, and not a limit.")
    return Claim(_VERDICTS[said], lead, p)


@lru_cache(maxsize=4_096)
def _claim(analysis: Analysis, table: str) -> Claim:
    lead, p = map(float, analysis(as_frame(table)))
    return Claim("cannot tell" if p >= 0.05 else "A" if lead > 0 else "B", lead, p)


def _same_lead(given: float, found: Claim) -> bool:
    return abs(given - found.lead) < 0.0011  # a difference of two rounded scores


def _same_test(given: float, found: Claim) -> bool:
    """Whether a sound test of the same question could give this p-value. Such tests differ."""
    close = max(given, found.p) < _SMALL or found.p / 2.5 <= given <= found.p * 2.5
    return close and (given < 0.05) == (found.p < 0.05)


def _typed(claim: Claim) -> dict[str, Any]:
    return claim._replace(lead=round(claim.lead, 3), p=max(round(claim.p, 3), 0.001))._asdict()


@dataclass(frozen=True, kw_only=True)
class CaseStudy(Statement):
    """``draw`` gives ``table``, as CSV, on which every sound test reaches the same verdict.

    ``answer`` has the sound analyses, the solution's first. Each mistake ``gives`` a naive one.
    """

    kind: ClassVar[str] = "case"
    answer: Sequence[Analysis]
    mistakes: Sequence[Mistake]

    @property
    def summaries(self) -> dict[str, str]:
        """A few words for the name of each mistake that it can report."""
        general = {name: each.summary for name, each in _SLIPS.items()}
        return general | {mistake.name: mistake.words for mistake in self.mistakes}

    def inputs(self, dice: Dice) -> Inputs:
        return self.draw_until(dice, lambda q: True)

    def prompt(self, q: Inputs) -> str:
        header, *rows = q.table.splitlines()
        columns = series([f"`{name}`" for name in header.split(",")])
        size = f"The table has {len(rows):,} rows, and the columns {columns}."
        return f"{self.body(q)}\n\n{size}\n\n*{_HOW}*"

    def key(self, q: Inputs) -> Any:
        return _typed(_claim(self.answer[0], q.table))

    def worked(self, q: Inputs) -> str:
        return f"{fill(self.solution, q)}\n\n**{_claim(self.answer[0], q.table)}.**"

    def diagnoses(self, q: Inputs) -> list[Diagnosis]:
        key = self.key(q)
        other = "A" if key["better"] == "cannot tell" else "cannot tell"
        misread = [key | {"better": other}, key | {"lead": -key["lead"]}]
        found = [Diagnosis([x], self.judge(q, observe_claim(x))) for x in misread]
        for mistake in self.mistakes:
            if not self.judge(q, observe_claim(naive := _typed(_claim(mistake.gives, q.table)))):
                found.append(Diagnosis([naive], mistake.diagnosis(q)))
        return found

    def judge(self, q: Inputs, observed: Observation) -> Feedback:
        if isinstance(given := read_claim(observed), Feedback):
            return given
        key = _claim(self.answer[0], q.table)
        if any(_same_test(given.p, _claim(sound, q.table)) for sound in self.answer):
            if _same_lead(given.lead, key):
                return self._on_the_verdict(q, given.better, key.better)
            if _same_lead(-given.lead, key):
                return _SLIPS["lead-reversed"]
        naive = [(m, _claim(m.gives, q.table)) for m in self.mistakes]
        with_that_lead = [(m, x) for m, x in naive if _same_lead(given.lead, x)]
        causes = [m for m, x in with_that_lead if _same_test(given.p, x)]
        if not causes and _same_lead(given.lead, key):
            return Feedback("wrong", "The lead is right. Look again at the unit and the test.")
        if causes := causes or [m for m, _ in with_that_lead]:
            return any_of([mistake.diagnosis(q) for mistake in causes])
        return Feedback("wrong", "That is not the lead. Look again at the score, and the rows.")

    def _on_the_verdict(self, q: Inputs, given: str, right: str) -> Feedback:
        if given == right:
            return Feedback("right", self.worked(q))
        if "cannot tell" in (given, right):
            return _SLIPS["verdict-withheld" if given == "cannot tell" else "verdict-unearned"]
        return _SLIPS["verdict-reversed"]
