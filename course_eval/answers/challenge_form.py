"""A challenge's two questions as a student's notebook has them. They can be read, and not scored.

Their answers are observed as one of::

    {"form": "labels", "value": "2110"}
    {"form": "interval", "value": [0.8, 0.85]}
    {"form": "fault", "value": "The id 'test-3fa9-0002' is missing."}

The first has a character for each test item: 1 for the first label, 2 for the next, and so on
through Unicode. 0 is for an answer that is no label.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from course_eval.exercises.feedback import Feedback
from course_eval.exercises.observe import Observation
from course_eval.exercises.variant import Shown
from course_eval.text import decimal, plural

KINDS = ("predictions", "forecast")
NO_LABEL = "0"
_AN_INTERVAL = "Give two numbers from 0 to 1, the lower first, as in (0.70, 0.75)."


@dataclass(frozen=True)
class ChallengeForm(Shown):
    labels: Sequence[str] = ()
    tag: str = ""
    """Part of every id, which tells this split's files from any other's."""
    sizes: Mapping[str, int] = field(default_factory=dict)
    """The number of items in each part."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The columns of test.csv, each with a digest that shows whether its rows are in order."""

    def read(self, observed: Observation) -> Any:
        """The labels' characters or the interval's ends; or the Feedback on why there are none."""
        match self.kind, observed:
            case _, {"form": "blank"}:
                return Feedback("blank", "Replace `...` with your answer.")
            case "forecast", {"form": "interval", "value": ends}:
                return ends
            case "predictions", {"form": "labels", "value": text}:
                known = {chr(ord(NO_LABEL) + n) for n in range(len(self.labels) + 1)}
                if len(text) == self.sizes["test"] and known.issuperset(text):
                    return text
        why = observed["value"] if observed["form"] == "fault" else "It is for another question."
        return Feedback("unreadable", detail=why)

    def in_words(self, found: Any) -> str:
        if self.kind == "forecast":
            return f"You expect a test score from {decimal(found[0])} to {decimal(found[1])}."
        text = f"There is a prediction for each of the {len(found):,} test items."
        if strays := found.count(NO_LABEL):
            text += f" **{plural(strays, 'answer')} will count as wrong**, being empty or no label."
        return text


def ids_of(part: str, tag: str, size: int) -> list[str]:
    """The ids of a part's rows, from the top.

    >>> ids_of("test", "3fa9", 12)[::11]
    ['test-3fa9-01', 'test-3fa9-12']
    """
    digits = len(str(size))
    return [f"{part}-{tag}-{number:0{digits}}" for number in range(1, size + 1)]


def fault(why: str) -> Observation:
    return {"form": "fault", "value": why[:1_000].encode("utf-8", "replace").decode("utf-8")}


def received(data: Any) -> Observation | None:
    """One of these observations as it came from a notebook, or None if it is not one."""
    match data:
        case {"form": "labels", "value": str(text)}:
            return {"form": "labels", "value": text}
        case {"form": "interval", "value": ends}:
            return {"form": "interval", "value": interval_of(ends)}
        case {"form": "fault", "value": str(why)}:
            return fault(why)
    return None


def interval_of(answer: Any) -> list[float]:
    """The two ends of a pair of numbers, or of an interval that the package gave."""
    try:
        ends = (answer.low, answer.high) if hasattr(answer, "low") else answer
        low, high = (float(end) for end in (() if isinstance(ends, str) else ends))
    except (TypeError, ValueError):
        raise ValueError(_AN_INTERVAL) from None
    if not 0 <= low <= high <= 1:
        raise ValueError(_AN_INTERVAL)
    return [low, high]
