"""Project 1: scores a student's sentence splitters, and counts their looks at the test set."""

import hashlib
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from course_eval import datasets
from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval.comparison import compare
from course_eval.confusion import ConfusionMatrix
from course_eval.exercises import progress
from course_eval.metrics import f_score, precision, recall
from course_eval.naive_bayes import NaiveBayes
from course_eval.projects.logbook import Attempt, Logbook
from course_eval.results.display import facts_html, facts_text
from course_eval.splits import split
from course_eval.text import decimal, plural

Splitter = Callable[[pd.DataFrame], Column]
Fact = tuple[str, str]

FILE = "project-1-record.jsonl"
LABELS = ("end", "inside")
TOO_GOOD = 0.9  # far above any honest splitter that we have built from these columns
MOST_LISTED = 5
_ALSO = ", also called "


@dataclass(frozen=True, repr=False)
class Findings:
    """What the checker has to say. ``f1`` is the score that it is about, if there is one."""

    title: str
    facts: Sequence[Fact]
    f1: float | None = None

    def __repr__(self) -> str:
        return facts_text(self.title, self.facts)

    def _repr_html_(self) -> str:
        return facts_html(self.title, self.facts)


class _NoReturn(TypeError):
    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback through our code."""
        return [str(self)]


class SentenceSplitter:
    """Lesson 03's split of the full stops, with the test set kept back.

    A splitter is a function that takes a table of stops, with the columns ``document``, ``before``
    and ``after``, and returns "end" or "inside" for each row. Its score is the F1 of "inside".
    Tries and looks are kept in the student's folder, unless ``remember`` is False.

    >>> project = SentenceSplitter(remember=False)
    >>> project.validate(lambda stops: ["end"] * len(stops)).f1
    0.0
    """

    def __init__(self, *, remember: bool = True) -> None:
        parts = split(datasets.full_stops(), test=0.2, validation=0.2, groups="document", seed=1)
        self._train, self._validation, self._test = (
            part.reset_index(drop=True) for part in (parts.train, parts.validation, parts.test)
        )
        self.train, self.validation = self._train.copy(), self._validation.copy()
        folder = progress.here().folder if remember else None
        self._logbook = Logbook(folder and folder / FILE)
        self._rival = self._try(self.counting, "counting")[0]
        self._baselines = [self._rival, self._try(self._naive_bayes, "naive Bayes")[0]]

    def counting(self, stops: pd.DataFrame) -> list[str]:
        """The splitter to beat: lesson 03's, which uses both words and backs off to one."""
        ends, before, after = self._train.label == "end", self._train.before, self._train.after
        by_pair, by_word = (ends.groupby(key).mean().to_dict() for key in ([before, after], before))
        overall = ends.mean()
        chances = (by_pair.get(pair, by_word.get(pair[0], overall)) for pair in _pairs(stops))
        return ["end" if chance > 0.5 else "inside" for chance in chances]

    def _naive_bayes(self, stops: pd.DataFrame) -> Column:
        """Lesson 08's tuned baseline, from which the notebook starts."""

        def features(data: pd.DataFrame) -> list[list[str]]:
            return [[f"<{b}", f">{a}", str(a[0].isupper())] for b, a in _pairs(data)]

        model = NaiveBayes.fit(documents=features(self._train), labels=self._train.label, alpha=0.1)
        return model.predict(features(stops))

    def validate(self, splitter: Splitter, name: str = "") -> Findings:
        """Score a splitter on the validation set. Each new set of answers counts as a try."""
        entry, answers = self._try(splitter, name)
        tries = self._entries("validation")
        if same := _same(entry.answers, self._baselines):
            status = f"Not counted: these are the answers of the {same.name} baseline."
        elif same := _same(entry.answers, tries):
            status = f"Not counted again: the answers are those of try {tries.index(same) + 1}."
            if name and name not in same.name.split(_ALSO):
                self._logbook.add(entry)
        else:
            self._logbook.add(entry)
            status = f"This is try {len(tries) + 1}."
        rival = self._rival.validation
        lead, matrix = _signed(entry.validation - rival), _matrix(self._validation, answers)
        scores = [score(matrix, positive="inside") for score in (precision, recall, f_score)]
        facts = [
            *((score.name, f"{score.working} = {decimal(score)}") for score in scores),
            ("Lead over counting", f"{lead} (counting has an F1 of {decimal(rival)})"),
            ("Tries", status),
            *_doubts(entry),
        ]
        return Findings(f"{entry.name}, on the validation set", facts, entry.validation)

    def errors(self, splitter: Splitter) -> pd.DataFrame:
        """The validation stops that a splitter gets wrong, with its answer as ``system``."""
        table = self._validation.assign(system=_answers(splitter, self._validation))
        return pd.DataFrame(table[table.system != table.label])

    def test(self, splitter: Splitter, name: str = "") -> Findings:
        """Score a splitter on the test set, and report. Each new set of answers is a look."""
        if splitter is ...:  # type: ignore[comparison-overlap]
            advice = "When you have chosen, replace the ... with your splitter."
            return Findings("No splitter is chosen", [("Next", advice), self._looks()])
        # Both runs come first, so that a splitter which fails does not use up a look.
        (tried, _), answers = self._try(splitter, name), _answers(splitter, self._test)
        if not (look := _same(_fingerprint(answers), self._entries("test"))):
            known = _same(tried.answers, [*self._baselines, *self._entries("validation")])
            name = known.name if known and not name else tried.name
            look = self._look(replace(tried, name=name, compared=bool(known)), answers)
            self._logbook.add(look)
        return replace(self.report(), f1=look.test)

    def _look(self, tried: Attempt, answers: list[str]) -> Attempt:
        test, rival = self._test, self.counting(self._test)
        result = compare(
            f_score, gold=test.label, a=answers, b=rival, positive="inside", groups=test.document
        )
        a, gap, p = result.a, result.difference, float(result.test.pvalue)
        look = replace(tried, part="test", answers=_fingerprint(answers), test=_f1(test, answers))
        look = replace(look, low=float(gap.low), high=float(gap.high), p=p)
        return replace(look, test_low=float(a.low), test_high=float(a.high))

    def report(self) -> Findings:
        """The work so far, in this sitting and in earlier ones."""
        tries, looks = self._entries("validation"), self._entries("test")
        best = sorted(tries, key=lambda entry: -entry.validation)[:MOST_LISTED]
        facts = [
            ("Baselines on validation", _listed(self._baselines)),
            ("Tries on validation", f"{len(tries)}. The best: {_listed(best)}" if best else "0"),
            self._looks(),
        ]
        if not looks:
            facts.append(("Next", self._advice(best)))
            return Findings("Project 1: your work so far", facts)
        if later := [f"{decimal(x.test)} for {x.name}" for x in looks[1:]]:
            warning = "These came after you had seen a test score, so they are not clean tests."
            facts.append(("Later looks", f"{'; '.join(later)}. {warning}"))
        return Findings("Project 1: your result", facts + self._result(looks[0]), looks[0].test)

    def _looks(self) -> Fact:
        count = len(self._entries("test"))
        said = {0: "The test set is still closed.", 1: "That is how it should be."}
        more = "Report the first. If you report another, say how many looks you took."
        return "Looks at the test set", f"{count}. {said.get(count, more)}"

    def _advice(self, best: Sequence[Attempt]) -> str:
        if not best:
            return "Change the features, and validate the new splitter."
        if best[0].validation <= self._rival.validation:
            return "No try is ahead of counting yet. Read the errors, and try another idea."
        return f"{best[0].name} is ahead of counting. Try more ideas, or choose one and test it."

    def _result(self, look: Attempt) -> list[Fact]:
        rival_before, rival = self._rival.validation, _f1(self._test, self.counting(self._test))
        lead_before, lead = look.validation - rival_before, look.test - rival
        documents = plural(self._test.document.nunique(), "test document")
        facts = [
            ("Test F1, first look", f"{decimal(look.test)} for {look.name}"),
            ("Counting's test F1", decimal(rival)),
            ("Your F1", _change(look.validation, look.test) + _luck(look)),
            (
                "Counting's F1",
                f"{_change(rival_before, rival)} You did not tune it: the two sets hold "
                "different documents. So compare your lead over it too.",
            ),
            ("Your lead", _change(lead_before, lead)),
            (
                "Allowing for luck",
                f"From the {documents}, the 95% confidence interval for your lead is "
                f"{_signed(look.low)} to {_signed(look.high)}.",
            ),
        ]
        if not look.compared:
            facts.append(("Method", "You did not compare this splitter on validation first."))
        return [*facts, *(_doubts(look) or [("Verdict", _verdict(look))])]

    def _entries(self, part: str) -> list[Attempt]:
        """One for each set of answers, with all the names that it was given, the latest first."""
        found: dict[str, Attempt] = {}
        for entry in (entry for entry in self._logbook.read() if entry.part == part):
            if earlier := found.get(entry.answers):
                entry = replace(earlier, name=entry.name + _ALSO + earlier.name)
            found[entry.answers] = entry
        return list(found.values())

    def _try(self, splitter: Splitter, name: str) -> tuple[Attempt, list[str]]:
        """The splitter's entry for the validation set, and its answers there."""
        answers = _answers(splitter, self._validation)
        name, f1 = name or getattr(splitter, "__name__", "splitter"), _f1(self._validation, answers)
        return Attempt("validation", str(name), _fingerprint(answers), f1), answers


def _answers(splitter: Splitter, part: pd.DataFrame) -> list[str]:
    stops = part.drop(columns="label")
    try:
        inspect.signature(splitter).bind(stops)
    except TypeError:
        raise TypeError(
            "A splitter is a function with one argument, the table of stops. Give its name "
            "without brackets, as in project.validate(my_splitter)."
        ) from None
    if (returned := splitter(stops)) is None:
        raise _NoReturn("Your splitter returns nothing. End it with return and its answers.")
    answers: list[str] = arguments.column("What the splitter returns", returned).tolist()
    if len(answers) != len(part):
        raise ValueError(
            f"The splitter returned {plural(len(answers), 'label')} for {len(part):,} stops. "
            "Return one for each row of the table that it is given."
        )
    rows = returned.index if isinstance(returned, pd.Series) else part.index
    if not rows.equals(part.index) and set(rows) == set(part.index):
        raise ValueError("The splitter returned its rows in another order. Add .sort_index().")
    for row, answer in enumerate(answers):
        if not isinstance(answer, str) or answer not in LABELS:
            raise ValueError(
                f'The splitter returned {answer!r} for row {row}. Return "end" or "inside".'
            )
    return answers


def _pairs(stops: pd.DataFrame) -> list[tuple[str, str]]:
    return list(zip(stops.before.tolist(), stops.after.tolist(), strict=True))


def _matrix(part: pd.DataFrame, answers: list[str]) -> ConfusionMatrix:
    return ConfusionMatrix.from_labels(gold=part.label, predicted=answers)


def _f1(part: pd.DataFrame, answers: list[str]) -> float:
    return float(f_score(_matrix(part, answers), positive="inside"))


def _fingerprint(answers: list[str]) -> str:
    return hashlib.sha256(" ".join(answers).encode()).hexdigest()[:16]


def _same(fingerprint: str, others: Sequence[Attempt]) -> Attempt | None:
    """Running a cell again gives the same answers and shows nothing new, so it is not counted."""
    return next((other for other in others if other.answers == fingerprint), None)


def _signed(value: float) -> str:
    return ("+" if round(value, 3) > 0 else "") + decimal(value).replace("-", "−")


def _listed(entries: Sequence[Attempt]) -> str:
    return "; ".join(f"{decimal(entry.validation)} for {entry.name}" for entry in entries)


def _change(validation: float, test: float) -> str:
    # From the rounded scores, so that the student's own subtraction agrees.
    before, after = decimal(validation), decimal(test)
    gap = float(before) - float(after)
    both = f"{before} on validation and {after} on test.".replace("-", "−")
    if not gap:
        return both
    return f"{both} That is {decimal(abs(gap))} {'lower' if gap > 0 else 'higher'} on test."


def _luck(look: Attempt) -> str:
    if not look.test_high:
        return ""
    text = f" The 95% confidence interval of your test F1 is {decimal(look.test_low)} to "
    is_inside = look.test_low <= look.validation <= look.test_high
    luck = ", so the luck of the documents could explain that" if is_inside else ""
    return f"{text}{decimal(look.test_high)}{luck}."


def _doubts(entry: Attempt) -> list[Fact]:
    if max(entry.validation, entry.test) < TOO_GOOD:
        return []
    leak = "Check for a leak: a splitter must learn from project.train alone."
    return [("Doubt", f"An F1 of {TOO_GOOD} or more is hard to believe on this data. {leak}")]


def _verdict(look: Attempt) -> str:
    if look.p < 0.05 and look.low > 0:
        return "You beat the counting splitter, by more than luck easily explains."
    if look.p < 0.05 and look.high < 0:
        return "The counting splitter is better, by more than luck easily explains."
    return "This test set does not show clearly which splitter is better."
