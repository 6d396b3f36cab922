"""A student who works an assignment, and makes ordinary edits at random, before and after a run."""

import copy
import random
import re

from tests.grading.answers.desk import AtTheDesk
from tests.grading.classroom import PRECISION

NUMBERS = (1, 2, 3, 4)
VARIABLES = {1: "answer_1", 2: "answer_2", 3: "my_precision", 4: "answer_4"}
SCRATCH = [
    "p = 0.5",
    "hits, total = 3, 4\nhits / total",
    "print(p, hits)",
    "answer_1",
    "round(answer_1 * 100, 1)",
    "my_precision(['a', 'b'], ['a', 'a'], 'a')",
    "for hits in range(3):\n    print(hits)",
    "import math\nmath.sqrt(2)",
    "from fractions import Fraction\nFraction(3, 4)",
    "3 / 0",
    "ask about this in class",
    "answer_4 == 7",
    "_",
    "help(round)",
    "import sys\nprint(sys.stdout.encoding.lower(), file=sys.stderr)",
    "del p",
]
MAGICS = [
    "%autosave 60",
    "%clear",
    "%who",
    "%pwd",
    "!echo hello",
    "%precision 3",
    "%matplotlib inline",
    "%config InlineBackend.figure_format = 'retina'",
    "%no_such_magic",
    "round?",
    "%timeit -n1 -r1 1 + 1",
    "%env MINE=1",
]
ESSAY = "Always guessing the common class scores well."


class Untidy(AtTheDesk):
    def __init__(self, course, seed):
        super().__init__(course, f"s{seed}")
        self.chance = random.Random(seed)
        for number in NUMBERS:
            (how,) = self.chance.choices(["right", "wrong", "blank"], [14, 5, 1])
            if how != "blank":
                working, answer = self.attempt(number, how == "right")
                if self.chance.random() < 0.5:
                    self.add(working, f"show-{number}").answer(number, answer)
                else:
                    self.answer(number, f"{working}\n{answer}")
        self.wrote = self.chance.random() < 0.9
        self.unsure = set()
        """The questions whose code, as it stands, would get another mark than the student saw."""
        if self.wrote:
            self.answer(5, ESSAY)
        self.edits = [self.chance.choice(BEFORE + AFTER) for _ in range(3)]
        for edit in self.edits:
            if edit in BEFORE:
                edit(self)

    def afterwards(self, jupyter):
        for edit in sorted(set(self.edits) & set(AFTER), key=AFTER.index):
            edit(self, jupyter)

    def attempt(self, number, right):
        """The working and the answer. Several questions use the same names."""
        if number == 1:
            _, returned, irrelevant, overlooked, *_ = self.figures(1)
            hits = returned - irrelevant
            total = returned if right else hits + overlooked
            return f"hits = {hits}\ntotal = {total}\np = hits / total", "answer_1 = p"
        if number == 2:
            letter = self.letter() if right else "ab"[self.letter() == "a"]
            return f"letter = {letter!r}", "answer_2 = letter"
        if number == 3:
            body = PRECISION if right else PRECISION.replace("predicted.count", "gold.count")
            call = "(gold, predicted, positive)"
            helper = body.replace("my_precision", "share")
            return helper, f"def my_precision{call}:\n    return share{call}"
        spam, caught, *_ = self.figures(4)
        return f"total = {spam}\nhits = {caught}", f"answer_4 = total {'-' if right else '+'} hits"

    def mine(self, pattern=""):
        """One of the student's code cells."""
        found = [
            cell
            for cell in self.cells
            if cell["cell_type"] == "code" and cell.get("id", "answer").startswith("answer")
        ]
        return self.chance.choice([x for x in found if re.search(pattern, x["source"])] or found)

    def place(self, cell, near=None):
        """Just below a cell, or else anywhere among the questions."""
        first, last = (self.cells.index(self.cell(id)) for id in ("set-up", "hand-in"))
        at = self.position(near) + 1 if near else self.chance.randint(first + 1, last)
        self.cells.insert(at, cell)

    def position(self, cell):
        return next(at for at, each in enumerate(self.cells) if each is cell)

    def take(self, cell):
        return self.cells.pop(self.position(cell))

    def last(self):
        return self.cells[self.cells.index(self.cell("hand-in")) - 1]


def code(source):
    return {"cell_type": "code", "metadata": {}, "source": source}


def moving(s):
    how, cell = s.chance.choice(["anywhere", "one step", "question"]), s.mine()
    if how == "anywhere":
        s.place(s.take(cell))
    elif how == "one step":
        at = s.position(cell)
        s.cells.insert(at + s.chance.choice([-1, 1]), s.cells.pop(at))
    else:
        ids = [cell.get("id", "") for cell in s.cells]
        starts = [at for at, id in enumerate(ids) if id.startswith(("heading", "hand-in"))]
        at = s.chance.randrange(len(starts) - 1)
        block = s.cells[starts[at] : starts[at + 1]]
        del s.cells[starts[at] : starts[at + 1]]
        s.cells[(to := s.cells.index(s.cell("hand-in"))) : to] = block


def merging(s):
    one, other = sorted([s.mine(), s.mine()], key=s.position)
    if one is other or s.chance.random() < 0.5:  # with the code cell above it
        above = s.cells[: s.position(other)]
        one = next(cell for cell in reversed(above) if cell["cell_type"] == "code")
    kept, gone = (other, one) if one.get("id", "answer").startswith("answer") else (one, other)
    kept["source"] = f"{one['source']}\n\n{other['source']}"
    s.take(gone)


def copying(s):
    cell = s.mine()
    twin = copy.deepcopy(cell)
    twin.pop("id", None)
    twin["cell_type"] = s.chance.choice(["code", "code", "markdown", "raw"])
    s.place(twin, s.chance.choice([cell, s.last(), None]))


def renaming(s):
    cell = s.mine("confirm")
    how = s.chance.choice(["the answer", "the answer", "the working", "no variable"])
    if how == "the working":
        for each in s.cells:
            if each["cell_type"] == "code" and each.get("id") != "set-up":
                each["source"] = re.sub(r"\bhits\b", "tp", each["source"])
    elif how == "no variable":
        pattern = r"(answer_\d) = (.*)\s+(assignment.confirm\(\d, )\1"
        cell["source"] = re.sub(pattern, r"\3\2", cell["source"])
    else:
        name = s.chance.choice(["answer", "result", "x"])
        cell["source"] = re.sub(r"\b(answer_\d|my_precision)\b", name, cell["source"])


def scratch_work(s):
    text, cell = s.chance.choice(SCRATCH), s.mine()
    if s.chance.random() < 0.25:
        cell["source"] += f"\n{text}"
    else:
        s.place(code(text), s.chance.choice([cell, None]))


def magics(s):
    how, cell = s.chance.choice(["own cell", "first line", "whole cell", "%time"]), s.mine()
    if how == "own cell":
        s.place(code(s.chance.choice(MAGICS)))
    elif how == "first line":
        cell["source"] = f"{s.chance.choice(MAGICS)}\n{cell['source']}"
    elif how == "whole cell":
        cell["source"] = f"{s.chance.choice(['%%time', '%%capture'])}\n{cell['source']}"
    else:
        cell["source"] = re.sub(r"(?m)^(answer_\d =)", r"%time \1", cell["source"])


def second_thoughts(s):
    number = s.chance.choice(NUMBERS)
    working, answer = s.attempt(number, right=s.chance.random() < 0.7)
    confirm = f"assignment.confirm({number}, {VARIABLES[number]})"
    cell = s.mine(rf"confirm\({number}")
    how = s.chance.choice(["again", "same cell", "commented out", "unconfirmed", "working only"])
    if how == "same cell":
        cell["source"] += f"\n{working}\n{answer}\n{confirm}"
    elif how == "commented out":
        old = re.sub("(?m)^", "# ", cell["source"])
        cell["source"] = f"{old}\n{working}\n{answer}\n{confirm}"
    else:
        parts = {"again": 3, "unconfirmed": 2, "working only": 1}[how]
        text = "\n".join([working, answer, confirm][:parts])
        s.place(code(text), s.chance.choice([cell, s.last()]))


def functions(s):
    """The function under a decorator, as a lambda, or with an import or a constant above it."""
    how = s.chance.choice(["import", "constant", "lambda", "decorator"])
    cell, above = s.mine("def (share|my_precision)"), s.cell("set-up")
    text = cell["source"]
    if how == "import":
        text = text.replace('float("nan")', "nan")
        s.place(code("from math import nan"), above)
    elif how == "constant":
        text = text.replace('float("nan")', "UNDEFINED")
        s.place(code("UNDEFINED = float('nan')"), above)
    elif how == "lambda":
        pattern = r"def my_precision\((.*)\):\n    return (share.*)"
        text = re.sub(pattern, r"my_precision = lambda \1: \2", text)
    else:
        text = text.replace("def share", "@traced\ndef share")
        s.place(code("def traced(f):\n    return lambda *given: f(*given)"), above)
    cell["source"] = text


def helpers(s):
    """One helper serves several questions, and may be written again for a later one."""
    s.place(code("def ratio(top, bottom):\n    return top / bottom"), s.cell("set-up"))
    for cell in s.cells:
        if cell["cell_type"] == "code" and cell.get("id") != "set-up":
            cell["source"] = re.sub(r"(hits|tp) / (total|said)", r"ratio(\1, \2)", cell["source"])
    if s.chance.random() < 0.3:
        again = s.chance.choice(["top / bottom if bottom else 0", "round(top / bottom, 2)"])
        s.place(code(f"def ratio(top, bottom):\n    return {again}"), s.cell("show-4"))


def writing(s):
    """The written answer goes somewhere else than in its box."""
    box = s.cell("answer-5")
    box["source"], s.wrote = s.released("answer-5"), True
    how = s.chance.choice(["below", "at the end", "heading", "string", "print", "comment", "top"])
    if how == "heading":
        s.cell("heading-5")["source"] += f"\n\n{ESSAY}"
    elif how in ("string", "print", "comment"):
        texts = {"string": f"answer_5 = {ESSAY!r}", "print": f"print({ESSAY!r})"}
        s.place(code(texts.get(how, f"# {ESSAY}")), s.chance.choice([box, None]))
    else:
        near = {"below": box, "at the end": s.cells[-1], "top": s.cell("student-id")}[how]
        s.place(code(ESSAY) | {"cell_type": "markdown"}, near)


def editing(s, jupyter):
    """A change to code that has run, which is not run again."""
    how = s.chance.choice(["comment", "layout", "tidying", "function"])
    cell = s.mine("def share" if how == "function" else "")
    if how == "comment":
        cell["source"] += "\n# checked"
    elif how == "layout":
        cell["source"] = cell["source"].replace(" = ", "  =  ").replace("\n\n", "\n")
    elif how == "tidying":
        s.cells[:] = [each for each in s.cells if each["source"] not in SCRATCH + MAGICS]
    elif "def share" in cell["source"]:
        swap = {"gold.count": "predicted.count", "predicted.count": "gold.count"}
        text = re.sub(r"(gold|predicted)\.count", lambda found: swap[found[0]], cell["source"])
        twins = [x for x in s.cells if x["cell_type"] == "code" and "def share" in x["source"]]
        cell["source"] = text
        s.unsure |= {3} if len(twins) == 1 else set()


def next_day(s, jupyter):
    """In a new kernel, the student runs the notebook again as far as some cell."""
    jupyter.run(s.cells[: s.position(s.mine()) + 1])


def clearing(s, jupyter):
    """One cell's output, every output, or those that a Run All wipes when it stops at an error."""
    how = s.chance.choice(["one cell", "one cell", "all", "stopped"])
    if how == "one cell":
        s.clear([s.mine()])
    elif how == "all":
        s.clear()
    else:
        failing = (at for at, x in enumerate(s.cells) if "'error'" in str(x.get("outputs")))
        s.clear(s.cells[next(failing, len(s.cells)) + 1 :])


BEFORE = [moving, merging, copying, renaming, scratch_work, magics, second_thoughts]
BEFORE += [functions, helpers, writing]
AFTER = [next_day, editing, clearing]
