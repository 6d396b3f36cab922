"""Every mark equals what a real ipykernel showed for the same notebook, or is held."""

import json

import pytest

from tests import effort
from tests.grading.answers.desk import scores
from tests.grading.answers.edits import ESSAY, NUMBERS, VARIABLES, Untidy
from tests.grading.classroom import needs_sandbox

pytestmark = [needs_sandbox, pytest.mark.heavy]

POINTS = {1: 1, 2: 2, 3: 4, 4: 8}
# The oracle reads no record. The kernel notes each value that it is given after the question was
# shown, and for a function what it returns on inputs whose precisions are 1/4, 1/3 and undefined.
SPY = """\
import course_eval.grading as grading
def plain(answer):
    if not callable(answer):
        return None if answer is ... else answer
    try:
        inputs = [("aabbb", "abaaa"), ("abb", "aaa"), ("ab", "bb")]
        results = [answer(list(gold), list(said), "a") for gold, said in inputs]
    except Exception:
        return "fails"
    return None if results == [None] * 3 else repr(results)
def confirm(self, number, answer=None, *, real=grading.Assignment.confirm, plain=plain):
    if number in self._shown and plain(answer) is not None:
        vars(self).setdefault("given", {})[number] = plain(answer)
    return real(self, number, answer)
grading.plain, grading.real_confirm = plain, grading.Assignment.confirm
grading.Assignment.confirm = confirm
"""
ASK = f"""\
import json, course_eval.grading as grading
held = {{n: grading.plain(globals().get(name)) for n, name in {VARIABLES}.items()}}
print(json.dumps(held | getattr(assignment, "given", {{}})))
"""


@pytest.fixture
def spying(jupyter):
    jupyter.printed(SPY)
    yield jupyter
    jupyter.printed("import course_eval.grading as g\ng.Assignment.confirm = g.real_confirm")


def on_screen(student, jupyter):
    """The marks for the last values confirmed, or else the variables', from the true answers."""
    jupyter.run(student.cells)
    given = {int(number): value for number, value in json.loads(jupyter.printed(ASK)).items()}
    right = {
        1: isinstance(given[1], float) and abs(given[1] - student.precision()) < 0.0005,
        2: given[2] == student.letter(),
        3: given[3] == repr([1 / 4, 1 / 3, float("nan")]),
        4: given[4] == student.misses(),
    }
    return [POINTS[n] if right[n] else 0 for n in NUMBERS]


def test_every_mark_is_what_the_student_saw_or_is_held(assigned, spying, grader, laptop):
    notebooks = effort.share(usual=10, all=300)
    wrong, held, earned, held_on_a_laptop = [], [], 0, 0
    for seed in range(notebooks):
        spying.tidy_folder()
        student = Untidy(assigned, seed)
        expected = on_screen(student, spying)
        student.afterwards(spying)
        result, unrun = grader(student), laptop(student)
        assert result.student == unrun.student == student.id
        edits = [edit.__name__ for edit in student.edits]
        for number, shown in zip(NUMBERS, expected, strict=True):
            mark, without_running = (scores(each)[number - 1] for each in (result, unrun))
            verdict = result.verdicts[number - 1]
            if mark is None:
                held.append((seed, number, verdict.held))
            elif number in student.unsure:
                # It must be held, unless no saved value is left for the edit to contradict.
                if without_running is not None and verdict.outcome not in ("blank", "failed"):
                    wrong.append((seed, number, "not held", edits))
            elif mark != shown:
                wrong.append((seed, number, mark, edits))
            if without_running not in (mark, None):
                wrong.append((seed, number, "without a sandbox", edits))
            earned += bool(mark)
            held_on_a_laptop += without_running is None
        essay = result.verdicts[4]
        if student.wrote and not (essay.held and ESSAY in essay.answer):
            wrong.append((seed, 5, essay.answer, edits))
        elif essay.held and not student.wrote:
            held.append((seed, 5, essay.answer))
    answers = notebooks * (len(NUMBERS) + 1)
    print(*held, f"{answers} answers: {earned} right, {len(held)} held", sep="\n")
    print(f"{held_on_a_laptop} held with no sandbox")
    assert not wrong
    assert len(held) < effort.share(usual=0.1, all=0.03) * answers  # few notebooks vary more
    assert 0.4 < earned / (notebooks * len(NUMBERS)) < 0.9  # so both marks are well tried
