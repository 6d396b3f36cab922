"""Runs a student's spam rule on real emails, for the questions on perfect precision and recall."""

from functools import cache
from typing import Any

from course_eval.exercises.bank.mistakes import SUMMARIES
from course_eval.exercises.dice import Dice
from course_eval.exercises.feedback import Feedback
from course_eval.exercises.question import Inputs

EMAILS = 400

SELECTS_NOTHING = (
    "Your rule flagged no email at all, so its precision is 0 / 0. That is undefined, not "
    "perfect. Loosen it until it flags at least one."
)
SELECTS_EVERYTHING = (
    "Flagging everything is perfect on the other score. Precision is perfect when there is no "
    "false positive, so be more cautious."
)
FINDS_NOTHING = "Your rule flagged no email, so its recall is 0. Which error does recall count?"
TOO_CAUTIOUS = (
    "Your rule has perfect precision, but it misses spam. Recall does not count false "
    "positives. How bold can you be?"
)


@cache
def _emails() -> list[tuple[tuple[str, ...], bool]]:
    from course_eval import datasets  # here, since the website judges a rule without pandas

    table = datasets.spam()
    return list(zip(table["words"], table["label"] == "spam", strict=True))


def draw(dice: Dice) -> dict[str, Any]:
    chosen = dice.sample(_emails(), EMAILS)
    return {"cases": [(list(words),) for words, _ in chosen], "spam": [spam for _, spam in chosen]}


def _diagnosis(name: str, advice: str, tally: str) -> Feedback:
    return Feedback("mistake", advice, name, tally, SUMMARIES[name])


def _judge(q: Inputs, returned: list[Any], *, precision: bool) -> Feedback:
    odd = [value for value in returned if value not in (True, False, None, "spam", "ham")]
    if odd:
        what = f"the text {odd[0]!r}" if isinstance(odd[0], str) else odd[0]
        advice = "Return `True` or `False`, with no quotes."
        return Feedback("unreadable", advice, detail=f"It returned {what}")
    flags = [value in (True, "spam") for value in returned]
    rows = list(zip(flags, q.spam, q.cases, strict=True))
    false_positives = [case[0] for flag, spam, case in rows if flag and not spam]
    misses = [case[0] for flag, spam, case in rows if spam and not flag]
    tp = sum(flags) - len(false_positives)
    tally = f"On {len(rows)} emails: tp = {tp}, fp = {len(false_positives)}, fn = {len(misses)}."
    errors = false_positives if precision else misses
    if tp and not errors:
        return Feedback("right", "Now see what that cost in the other kind of error.", None, tally)
    if errors:
        kind = "ham was flagged" if precision else "spam was missed"
        tally += f"\nThis {kind}: words={min(errors, key=len)}"
    if not any(flags):
        advice = SELECTS_NOTHING if precision else FINDS_NOTHING
        return _diagnosis("selects-nothing", advice, tally)
    if precision and all(flags):
        return _diagnosis("selects-everything", SELECTS_EVERYTHING, tally)
    if not precision and not false_positives:
        return _diagnosis("precision-for-recall", TOO_CAUTIOUS, tally)
    if precision:
        advice = "It still flags some ham. Demand more: join another spam word on with `and`."
    else:
        advice = "It still misses some spam. What would a rule have to say to be sure of none?"
    return Feedback("wrong", advice, detail=tally)


def perfect_precision(q: Inputs, returned: list[Any]) -> Feedback:
    return _judge(q, returned, precision=True)


def perfect_recall(q: Inputs, returned: list[Any]) -> Feedback:
    return _judge(q, returned, precision=False)
