"""Judges a challenge's answers, as a variant judges those of any other question."""

from dataclasses import dataclass

from course_eval.answers.challenge_form import ChallengeForm
from course_eval.exercises.feedback import Feedback
from course_eval.exercises.observe import Observation
from course_eval.text import decimal, plural
from course_tools.challenges.scoring import HiddenLabels


@dataclass(frozen=True, repr=False)
class Accepted(Feedback):
    """An answer that is neither right nor wrong, and earns a share of the points."""

    share: float = 0


@dataclass(frozen=True, eq=False)
class ChallengeKey:
    form: ChallengeForm
    hidden: HiddenLabels | None
    """None on Gradescope, which checks the form and has no labels."""
    solution = ""

    def judge(self, observed: Observation) -> Feedback:
        found = self.form.read(observed)
        if isinstance(found, Feedback):
            return found
        text = self.form.in_words(found)
        if self.form.kind == "forecast":
            return Accepted("right", text, share=1)
        if not self.hidden:
            return Accepted("right", text)
        score, gains = self.hidden.tested(found)
        beaten = sum(gain.beats for gain in gains)
        text += (
            f" Your {self.hidden.scoring.name} is {decimal(score.estimate)}, which significantly "
            f"beats {beaten} of the {plural(len(gains), 'baseline')}."
        )
        return Accepted("right", text, share=beaten / len(gains))
