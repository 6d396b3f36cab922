"""Works the exercise of the first lesson."""

import re

from tests.browser.jupyterlab import command, retype

FIRST = "00_start_here.ipynb"


def numbers(question):
    wording = re.search(r"labels ([\d,]+) reviews, and gets (\d+)", question.inner_text())
    return [int(number.replace(",", "")) for number in wording.groups()]


def answer(page, old, new):
    retype(page, f"answer = {old}", f"answer = {new}")
    command(page, "notebook:run-cell")
