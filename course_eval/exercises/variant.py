"""A question with its numbers drawn. The workbook, assignments, papers and the site all show it."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from course_eval.exercises import limits, values
from course_eval.exercises.case_study import CaseStudy, Claim, as_frame, observe_claim, read_claim
from course_eval.exercises.choice import Choice, read_choice
from course_eval.exercises.feedback import Feedback
from course_eval.exercises.function import Function, read_outputs
from course_eval.exercises.function_judge import FunctionJudge
from course_eval.exercises.number import Number, read_number
from course_eval.exercises.observe import Case, Observation, Output, observe
from course_eval.exercises.question import Diagnosis, Inputs, fill
from course_eval.exercises.ranges import Range
from course_eval.text import decimal

Question = Number | Choice | Function | CaseStudy


@dataclass(frozen=True)
class Shown:
    """The part of a variant that a student may see: enough to read an answer, not to judge it."""

    kind: str
    """'number', 'choice', 'function' or 'case'."""
    prompt: str
    """The whole question as Markdown, with any options, and how to answer."""
    whole: bool = False
    """Whether the answer is a whole number."""
    options: Sequence[str] = ()
    """As Markdown, in the order of their letters."""
    cases: Sequence[Case] = ()
    """The arguments on which a function is tried."""
    table: str = ""
    """A case's predictions, as CSV."""

    @property
    def numbers(self) -> str:
        """All that tells one student's question from another's. Two tables may share a wording."""
        return self.prompt + self.table

    def observe(self, answer: object, seconds: float = limits.SECONDS) -> Observation:
        """The answer as data. A function is tried on the cases, for so many seconds each."""
        if self.kind == "case":
            return observe_claim(answer)
        return observe(answer, self.cases if self.kind == "function" else None, seconds=seconds)

    def read(self, observed: Observation) -> float | list[Output] | Claim | Feedback:
        """The number, the option's position, the outputs or the claim; or why there is none."""
        if self.kind == "number":
            return read_number(observed, whole=self.whole)
        if self.kind == "choice":
            return read_choice(observed, self.options)
        return read_claim(observed) if self.kind == "case" else read_outputs(observed)

    def in_words(self, found: Any) -> str:
        """What `read` found, in a sentence."""
        if self.kind == "number":
            return f"Your answer is {decimal(found, 10).rstrip('0').rstrip('.')}."
        if self.kind == "choice":
            return f"You chose ({chr(ord('a') + found)})."
        return f"You say: {found}." if self.kind == "case" else "Your function runs."

    def frame(self) -> Any:
        """The table as a new DataFrame."""
        if not self.table:
            raise AttributeError("Only a case has a table.")
        return as_frame(self.table)


@dataclass(frozen=True, eq=False)
class Variant:
    """All that follows from one draw. Texts are Markdown, and each is made when first asked for.

    ``question`` has what every variant shares, such as ``id``, ``version``, ``kind`` and ``title``.

    >>> from course_eval.exercises import registry
    >>> variant = registry.variant(registry.versions("first-score"), 1, "s1", 0)
    >>> variant.judge(variant.shown.observe(variant.key)).correct
    True
    """

    question: Question = field(repr=False)
    inputs: Inputs

    @cached_property
    def shown(self) -> Shown:
        question, q = self.question, self.inputs
        return Shown(
            question.kind,
            question.prompt(q),
            isinstance(question, Number) and question.decimals == 0,
            tuple(question.texts(q)) if isinstance(question, Choice) else (),
            [tuple(case) for case in q.cases] if isinstance(question, Function) else [],
            q.table if isinstance(question, CaseStudy) else "",
        )

    @property
    def body(self) -> str:
        """The question alone, with no options and no word on how to answer."""
        return self.question.body(self.inputs)

    @property
    def hints(self) -> list[str]:
        return [fill(hint, self.inputs) for hint in self.question.hints]

    @property
    def working(self) -> str:
        """The solution without the answer at its end."""
        return fill(self.question.solution, self.inputs)

    @property
    def solution(self) -> str:
        return self.question.worked(self.inputs)

    @property
    def key(self) -> Any:
        """The right answer: a number, a letter, a function or a case's dict."""
        return self.question.key(self.inputs)

    @property
    def key_outline(self) -> Observation:
        """The key as data, in the form whose digest an assignment stores."""
        if self.question.kind == "case":  # its table decides its key
            return {"form": "text", "value": self.shown.table}
        if self.question.kind != "function":
            return observe(self.key)
        results = [self.key(*case) for case in map(deepcopy, self.shown.cases)]
        return {"form": "outputs", "value": [{"returned": values.outline(x)} for x in results]}

    @cached_property
    def diagnoses(self) -> list[Diagnosis]:
        """Each known mistake that gives a wrong answer with these numbers."""
        return self.question.diagnoses(self.inputs)

    @cached_property
    def verdicts(self) -> list[Range]:
        """The verdict on every number, or on each option's position. The first that fits counts.

        The key's is first, and the last holds every number. Other kinds have none.
        """
        question = self.question
        return question.verdicts(self.inputs) if isinstance(question, Number | Choice) else []

    @cached_property
    def judge(self) -> Callable[[Observation], Feedback]:
        """Gives an answer's verdict. Raises ValueError if a function's key cannot be compared."""
        if isinstance(self.question, Function):
            return FunctionJudge(self.question, self.inputs).judge
        return partial(self.question.judge, self.inputs)


def distinct(variants: Iterable[Variant], most: int, *, patience: int = 20) -> list[Variant]:
    """The first variants that read differently. It gives up after so many repeats in a row."""
    found: dict[str, Variant] = {}
    repeats = 0
    for variant in variants:
        repeats = 0 if found.setdefault(variant.shown.prompt, variant) is variant else repeats + 1
        if len(found) == most or repeats == patience:
            break
    return list(found.values())
