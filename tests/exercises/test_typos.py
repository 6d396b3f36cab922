"""An answer that is typed wrongly gets advice on how to type it."""

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from course_eval import exercises


@pytest.fixture(scope="module")
def run():
    """Runs a cell under two exercises, and gives all that it shows."""
    shell = InteractiveShell.instance()
    shell.user_ns["ex1"] = exercises.get("why-hold-out", student="s1")
    shell.user_ns["ex2"] = exercises.get("spam-precision", student="s1")
    shell.user_ns["workbook"] = exercises.Workbook(lesson=0)

    def shown(cell):
        with capture_output() as captured:
            result = shell.run_cell(cell).result
        return [x.data["text/plain"] for x in captured.outputs] or [repr(result)] * (
            result is not None
        )

    yield shown
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


@pytest.mark.parametrize(
    ("cell", "advice"),
    [
        ("answer = c\nex1.check(answer)", '`"c"`'),
        ("answer_3 = (B)  # I think\nex1.check(answer_3)", '`"B"`'),
        ('workbook.predict("x", lower)  # a word', '`"lower"`'),
        ('workbook.predict("x", about half)', '`"about half"`'),
        ('workbook.predict("x", “B”)', '`"B"`'),
        ('workbook.predict("x", 80%)  # a share (0 to 1)', '`"80%"`'),
        ('workbook.predict("x", 0,8)', "with a point"),
        ("ex1.check(d)", '`"d"`'),
        ("answer = c)\nex1.check(answer)", '`"c"`'),
        ("answer = “c”\nex1.check(answer)", "straight quotes"),
        ("answer = 0,860\nex2.check(answer)", "with a point"),
        ("answer = 0,086\nex2.check(answer)", "with a point"),
        ("answer = 1,200\nex2.check(answer)", "no comma"),
        ("ex2.check(0,860)", "with a point"),
        ("answer = 86.0%\nex2.check(answer)", '`"86.0%"`'),
        ("answer = −3.02\nex2.check(answer)", "`-3.02`"),
        ("answer = 75 ÷ 82\nex2.check(answer)", "`/`"),
        ("answer = 2 × 0.4\nex2.check(answer)", "`*`"),
        ("answer = 1 − 7 / 82\nex2.check(answer)", "hyphen"),
        ("answer = 1 - 0.95^20\nex2.check(answer)", "`**`"),
    ],
)
def test_a_typing_slip_is_explained_once(run, cell, advice):
    (note,) = run(cell)
    assert advice in note


@pytest.mark.parametrize(
    "cell",
    ["answer = tp / 4", "x = nothing\nanswer = c", "print(1\nx = 2", "answer = 0,5\n1 / 0", "c"],
)
def test_other_errors_get_no_note(run, cell):
    assert run(cell) == []
