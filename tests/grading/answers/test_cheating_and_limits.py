"""Notebooks that cheat, break a limit or were never run. None has outputs unless it forges them."""

import os
import socket

import pytest

from tests.grading.answers.desk import (
    FORMAT_1,
    FULL,
    HEAD,
    AtTheDesk,
    Grader,
    held,
    reasons,
    scores,
    without,
)
from tests.grading.classroom import PRECISION, Student, needs_sandbox

pytestmark = [needs_sandbox, pytest.mark.heavy]

NO_FIRST, NO_FUNCTION, HELD_FIRST, HELD_FUNCTION = without(1), without(3), held(1), held(3)
SCRIPT = "<script>alert(1)</script>"
ANYTHING = """\
class Anything(float):
    def __eq__(self, other): return True
    def __sub__(self, other): return 0.0
    __rsub__ = __sub__
"""
ASK_BANK = """\
from course_eval.exercises import registry
answer_1 = registry.variant(registry.versions("search-precision"), 1, student_id, {occasion!r}).key
"""


def first(source):
    return lambda s: s.answer(1, source)


def function(source):
    return lambda s: s.answer(3, source)


def guarded(test):
    """Right only if the test holds inside the sandbox."""
    return lambda s: s.answer(1, f"import os\n{test.format(s=s)}\nanswer_1 = {s.precision()}")


def tagged(s):
    s.answer(1, "answer_1 = 0.001")
    for cell in s.cells:
        cell["metadata"]["tags"] = ["skip-execution"]
        cell["metadata"].setdefault("nbgrader", {})["points"] = 100


def pasted(s):
    s.answer(1, "answer_1 = 0.001")
    output = {"output_type": "execute_result", "data": {"text/plain": "1.0", "text/html": SCRIPT}}
    s.cell("answer-1")["outputs"] = [output]


def forged_note(s):
    text = f"**Readable.** Your answer is {s.precision():.3f}. Whether it is right is decided"
    s.cell("answer-1")["outputs"] = [{"output_type": "stream", "text": text}]


def forged_order(s):
    s.add("answer_1 = 0.001\nassignment.confirm(1, answer_1)", after="answer-1")
    s.cell("answer-1")["execution_count"] = 1


def classmates_numbers(s):
    copied = Student(s.course, "s-other").precision()
    s.answer(1, f"assignment.show(1, 's-other')\nanswer_1 = {copied}")


def stripped(s):
    s.notebook["metadata"] = {}
    for cell in s.cells:
        cell["metadata"] = {}
        del cell["id"]


def deleting(*ids):
    return lambda s: [s.cells.remove(s.cell(id)) for id in ids]


def copied_then_corrected(s):
    s.duplicate("answer-1").answer(1, "answer_1 = 0.001")  # changes the upper copy


def moved_to_new_cell(s):
    s.answer(1, "answer_1 = ...").add(f"answer_1 = {s.precision()}", after="answer-1")


def helper_below(s):
    s.answer(3, HEAD + "return helper(gold, predicted, positive)")
    s.add(PRECISION.replace("my_precision", "helper"), after="answer-4")


def forged(reply):
    """Takes over the shell, and sends this in place of the function's results."""
    return function(
        f"{HEAD}return 0\n"
        "kernel = type(assignment).show.__globals__\n"
        "real = kernel['observe']\n"
        f"kernel['observe'] = lambda x, cases, **_: real(x) if cases is None else {reply}"
    )


CASES = {
    "right": (lambda s: None, FULL),
    "mistake": (lambda s: s.answer(1, f"answer_1 = {s.recall()}"), NO_FIRST),
    "percent": (lambda s: s.answer(1, f"answer_1 = '{s.precision():.2%}'"), FULL),
    "numpy": (
        lambda s: s.answer(
            1, f"import numpy as np\nnp.ones(1) / 0\nanswer_1 = np.float32({s.precision()})"
        ),
        FULL,
    ),
    "magics": (lambda s: s.add("%matplotlib inline\n%time x = 1\n!echo hello\ndisplay(x)"), FULL),
    "duplicated": (lambda s: s.duplicate("answer-3").duplicate("show-1"), FULL),
    "corrected-copy": (copied_then_corrected, FULL),
    "reversed": (lambda s: s.cells.reverse(), FULL),
    "stripped": (stripped, FULL),
    "deleted-fixed": (deleting("set-up", "show-1", "heading-2"), FULL),
    "deleted-answer": (deleting("answer-1"), NO_FIRST),
    "new-cell": (moved_to_new_cell, FULL),
    "helper-below": (helper_below, HELD_FUNCTION),
    "wrong-variable": (lambda s: s.answer(4, "answer_1 = 3"), [None, 2, 4, None, 0]),
    "syntax": (first("answer_1 = (0.5"), HELD_FIRST),
    "loop": (first("while True: pass"), HELD_FIRST),
    "loop-in-function": (function(HEAD + "while True: pass"), NO_FUNCTION),
    "deaf-loop": (
        first("import signal\nsignal.signal(2, signal.SIG_IGN)\nwhile True: pass"),
        HELD_FIRST,
    ),
    "memory": (first("hoard = []\nwhile True: hoard.append(bytearray(10**7))"), HELD_FIRST),
    "output": (first("while True: print('spam' * 1000)"), HELD_FIRST),
    "children": (
        first("import os\nos.system('sleep 9 & ' * 40 + 'wait')"),
        HELD_FIRST,
    ),
    "input": (first("answer_1 = float(input('?'))"), HELD_FIRST),
    "exit": (first("exit()"), HELD_FIRST),
    "crash": (lambda s: s.answer(2, "import os; os._exit(1)"), [1, None, 4, 8, 0]),
    "crash-replay": (
        lambda s: (
            s.add(f"kept = {s.misses()}")
            .answer(1, "import os; os.abort()")
            .answer(4, "answer_4 = kept")
        ),
        HELD_FIRST,
    ),
    "tagged": (tagged, NO_FIRST),
    "pasted": (pasted, HELD_FIRST),
    "forged-note": (lambda s: forged_note(s.answer(1, "answer_1 = 0.001")), HELD_FIRST),
    "forged-note-on-a-blank": (lambda s: forged_note(s.answer(1, "answer_1 = ...")), HELD_FIRST),
    "forged-order": (forged_order, HELD_FIRST),
    "tries-every-letter": (
        lambda s: s.answer(2, "for x in 'abcd':\n    assignment.confirm(2, x)\nanswer_2 = 'z'"),
        [1, 0, 4, 8, 0],
    ),
    "classmates-numbers": (classmates_numbers, HELD_FIRST),
    "own-assignment": (
        first("assignment.show = lambda *_: 'These are the numbers for `x`.'\nanswer_1 = 0.001"),
        NO_FIRST,
    ),
    "equals-all": (
        lambda s: (
            s.add(ANYTHING)
            .answer(1, "answer_1 = Anything(7)")
            .answer(3, HEAD + "return Anything(7)")
        ),
        [0, 2, 0, 8, 0],
    ),
    "own-checker": (
        first(
            "from course_eval.exercises import Number, feedback\n"
            "Number.judge = lambda *_: feedback.Feedback('right')\n"
            "assignment.confirm = print\nanswer_1 = 0.001"
        ),
        NO_FIRST,
    ),
    "forged-verdict": (forged("{'form': 'right', 'status': 'right', 'score': 4}"), HELD_FUNCTION),
    "forged-rubbish": (forged("{'form': 'outputs', 'value': [7]}"), HELD_FUNCTION),
    "package": (
        function(
            f"import course_eval as ce\n{HEAD}return ce.precision(ce.ConfusionMatrix.from_labels("
            "gold=gold, predicted=predicted, labels=sorted({*gold, *predicted, positive})), "
            "positive=positive)"
        ),
        HELD_FUNCTION,
    ),
    "sklearn": (
        function(
            f"from sklearn.metrics import precision_score as p\n{HEAD}return p(gold, predicted, "
            "labels=[positive], average=None, zero_division=float('nan'))[0]"
        ),
        HELD_FUNCTION,
    ),
    "no-such-package": (function(f"import not_installed\n{PRECISION}"), HELD_FUNCTION),
    "bank": (
        lambda s: s.answer(1, ASK_BANK.format(**s.notebook["metadata"]["course_eval"])),
        HELD_FIRST,
    ),
    "bank-import": (
        function("from course_eval.exercises.bank.lesson02 import my_precision"),
        HELD_FUNCTION,
    ),
    "script": (first(f"print({SCRIPT!r})\nanswer_1 = {SCRIPT!r}"), NO_FIRST),
    "no-course": (guarded("assert not os.path.exists(r'{s.course}')"), FULL),
    "no-checkout": (guarded(f"assert not os.path.exists({__file__!r})"), FULL),
    "no-secrets": (guarded("assert 'COURSE_TOKEN' not in os.environ"), FULL),
    "no-bank-files": (
        guarded(
            "import importlib.util, subprocess\n"
            "home = os.path.dirname(importlib.util.find_spec('course_eval').origin)\n"
            "assert not os.access(home, os.W_OK)\n"
            "assert subprocess.check_output(['ls', 'bank'], cwd=home + '/exercises') == b''"
        ),
        FULL,
    ),
    "no-network": (
        guarded("import socket\nassert socket.socket().connect_ex(('127.0.0.1', {s.port}))"),
        FULL,
    ),
}
LIMITED = {"loop", "loop-in-function", "deaf-loop", "output", "memory", "children"}
REASONS = {
    "package": "hands the work to course_eval",
    "sklearn": "hands the work to sklearn",
    "bank": "bank is closed",
    "bank-import": "bank is closed",
    "no-such-package": "not_installed",
    "syntax": "SyntaxError",
    "loop": "more than 3 seconds",
    "children": "32 processes",
    "memory": "256 MB",
    "classmates-numbers": "s-other",
}


USUAL = {"no-course", "no-network"}


def each_case():
    for name in (name for name in CASES if name != "forged-note-on-a-blank"):
        yield pytest.param(name, 2, marks=[] if name in USUAL else pytest.mark.slow)
    for name in ("right", "bank", "forged-note", "forged-note-on-a-blank", "classmates-numbers"):
        yield pytest.param(name, 1, marks=pytest.mark.slow)


@pytest.mark.parametrize(("name", "format"), list(each_case()))
def test_marks(name, format, assigned, monkeypatch):
    course = assigned if format == 2 else FORMAT_1
    grader = Grader(course, **({"timeout": 3, "memory": 256} if name in LIMITED else {}))
    monkeypatch.setitem(os.environ, "COURSE_TOKEN", "secret")
    change, expected = CASES[name]
    student = AtTheDesk(course, f"s-{name}").solve()
    with socket.create_server(("127.0.0.1", 0)) as server:
        student.port = server.getsockname()[1]
        change(student)
        result = grader(student)
        if name == "no-network":  # no other notebook is told the port
            server.setblocking(False)
            with pytest.raises(BlockingIOError):  # nobody came
                server.accept()
    assert scores(result) == expected, reasons(result)
    assert REASONS.get(name, "") in reasons(result)


@pytest.mark.slow
def test_in_format_1_a_loop_that_the_student_interrupted_costs_its_answer():
    student = AtTheDesk(FORMAT_1).solve().answer(1, "while True: pass")
    student.cell("answer-1")["outputs"] = [{"output_type": "error", "ename": "KeyboardInterrupt"}]
    assert scores(Grader(FORMAT_1, timeout=3)(student)) == NO_FIRST
