"""An assignment worked untidily in the real JupyterLab, saved, and graded with no bubblewrap."""

import os
import shutil

import pytest

from tests.browser import jupyterlab
from tests.browser.jupyterlab import command, restart_kernel, retype, run_all, wait_until_idle
from tests.grading.classroom import CHROMIUM, PRECISION, Student, grades, marks, page, run

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")]

COPY_A_PICTURE = """async () => {
  const canvas = new OffscreenCanvas(40, 20);
  canvas.getContext("2d").fillRect(0, 0, 20, 20);
  await navigator.clipboard.write([new ClipboardItem({"image/png": await canvas.convertToBlob()})]);
}"""


def write_and_paste(tab, text):
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.locator(".jp-RenderedMarkdown", has_text="Click here").dblclick()
    tab.locator(".jp-mod-active .cm-content").click()
    tab.keyboard.press("ControlOrMeta+a")
    tab.keyboard.type(text)
    tab.evaluate(COPY_A_PICTURE)
    tab.keyboard.press("ControlOrMeta+v")
    tab.wait_for_function(
        "jupyterapp.shell.currentWidget.content.activeCell.model.attachments.length"
    )


def type_and_run(tab, old, new):
    retype(tab, old, new)
    command(tab, "notebook:run-cell")
    wait_until_idle(tab)


def save(tab, lab, course):
    tab.evaluate("jupyterapp.shell.currentWidget.context.save()")
    (course / "in").mkdir(exist_ok=True)
    shutil.copy(lab.folder / "hw1.ipynb", course / "in")


def graded(course):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(course))
        run(course, "grade", "hw1", "in")
    return grades(course)["hw1.ipynb"]


def test_an_untidy_afternoon(course, tmp_path):
    mistyped, student = Student(course, "s010"), Student(course, "s001")
    with jupyterlab.running(tmp_path) as lab:
        shutil.copy(course / "release" / "hw1" / "hw1.ipynb", lab.folder)
        with lab.open("hw1.ipynb", height=3000) as tab:
            retype(tab, 'student_id = ""', 'student_id = "s010"')
            run_all(tab)
            type_and_run(tab, "answer_4 = ...", f"answer_4 = {mistyped.misses()}")
            retype(tab, '"s010"', '" S001"')
            restart_kernel(tab)
            run_all(tab)
            stub = "def my_precision(gold, predicted, positive):\n    ...\n"
            type_and_run(tab, stub, PRECISION)
            type_and_run(tab, "answer_2 = ...", "answer_2 = 'neither'")
            type_and_run(tab, "'neither'", repr(student.letter()))
            retype(tab, "confirm(1, answer_1)", "confirm(1, answer_1)\nprint('next')")
            type_and_run(tab, "answer_1 = ...", f"%time answer_1 = {student.precision():.3f}")
            write_and_paste(tab, "Most are negative. ")
            save(tab, lab, course)
            tab.screenshot(path=os.environ.get("SHOT", tmp_path / "s.png"))
            row = graded(course)
            assert (row["student"], marks(row)) == ("s001", [1, 2, 4, None, None])
            assert "right for the numbers of s010" in row["notes"]
            assert "data:image/png;base64,iVBOR" in page(course, row)

            retype(tab, f"answer_4 = {mistyped.misses()}", f"answer_4 = {student.misses()}")
            retype(tab, "answer_2 = ", "1 / 0\nanswer_2 = ")
            restart_kernel(tab)
            run_all(tab)
            save(tab, lab, course)
            assert marks(graded(course)) == [1, None, None, None, None]

            retype(tab, "1 / 0\n", "")
            run_all(tab)
            save(tab, lab, course)
            assert marks(graded(course)) == [1, 2, 4, 8, None]
