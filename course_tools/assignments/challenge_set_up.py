"""What ``assign`` says of a challenge: to students in the notebook, and to the instructor."""

from dataclasses import replace

from course_eval.text import decimal, escape, listing, series
from course_tools import console
from course_tools.assignments.folder import Folder
from course_tools.challenges import stored
from course_tools.challenges.make import NewChallenge
from course_tools.challenges.scoring import HiddenLabels
from course_tools.storage import read_json, write_json
from course_tools.write_once import locked

RULES_CELL = "challenge-rules"

_RULES = """\
## The challenge

`train.csv` and `validation.csv` have labels, and `test.csv` does not. Keep all three in this \
notebook's folder. Your predictions for the test set are scored by **{score}**{positive}, after \
you hand them in.

You earn an equal share of question 1's points for each of these baselines that you beat \
significantly: `ce.compare`{documents} must give p below 0.05, and an interval for your gain \
that is above 0. Your rank earns nothing, and your mark depends on nobody else's.

| Baseline | Its test score |
| :-- | --: |
{rows}

The class will see a leaderboard, with a pseudonym in place of your name.

The next cell loads the data, and scores a first baseline on the validation set."""

_START = """\
import course_eval as ce
from course_eval.challenge import first_baseline, load

train, validation, test = load()
guesses = first_baseline(train, validation)  # naive Bayes
ce.bootstrap_interval(ce.{function}, gold=validation["label"], predicted=guesses{arguments})"""


def rules(hidden: HiddenLabels) -> str:
    scoring, gains = hidden.scoring, hidden.best_gains
    rows = [f"| {_plain(x.baseline)} | {decimal(x.score.estimate)} |" for x in gains]
    return _RULES.format(
        score=scoring.name,
        positive=f", {_plain(scoring.positive)}" if scoring.positive else "",
        documents=", with the documents as its groups," if hidden.documents else "",
        rows="\n".join(rows),
    )


def first_cell(hidden: HiddenLabels) -> str:
    function, arguments = hidden.scoring.call(hidden.scoring.positive)
    more = "".join(f", {name}={value!r}" for name, value in arguments.items())
    more += ', groups=validation["document"]' if hidden.documents else ""
    return _START.format(function=function, arguments=more)


def with_earlier_baselines(folder: Folder, task: NewChallenge) -> HiddenLabels:
    """The task's labels and baselines, and any baseline that an earlier command added."""
    path = folder.records / stored.BASELINES
    earlier = read_json(path) if path.exists() else {}
    return replace(task.hidden, baselines=earlier | dict(task.hidden.baselines))


def settle_baselines(folder: Folder, task: NewChallenge) -> None:
    """Adds any new baseline to the rules, and describes the challenge.

    A baseline can be trained only once the split exists, so these alone may change afterwards.
    """
    with locked(folder.records.parent):
        path = folder.records / stored.BASELINES
        before, hidden = read_json(path), with_earlier_baselines(folder, task)
        if new := [name for name, given in hidden.baselines.items() if before.get(name) != given]:
            if (folder.grades / "report.html").exists():
                raise ValueError(
                    f"{folder.name} has been graded by the baselines that its notebook states, so "
                    f"{listing(new)} cannot join them."
                )
            for copy in (folder.source, folder.release):
                notebook = read_json(copy)
                for cell in (cell for cell in notebook["cells"] if cell.get("id") == RULES_CELL):
                    cell["source"] = rules(hidden)
                write_json(copy, notebook)
            write_json(path, hidden.baselines)
            console.say(f"But its notebook now states {listing(new)}. Hand out this version.")
    sizes = [f"{size:,} in {part}.csv" for part, size in hidden.form.sizes.items()]
    for line in (*task.notes, f"Items: {series(sizes)}. Labels: {listing(hidden.form.labels)}."):
        console.say(line)
    scores = {gain.baseline: gain.score for gain in hidden.best_gains}
    rows = [(name, *map(decimal, (x.estimate, x.low, x.high))) for name, x in scores.items()]
    console.table(("Baseline", f"Test {hidden.scoring.name}", "95% from", "to"), rows)


def _plain(name: str) -> str:
    """The name as it is typed, whatever Markdown it holds."""
    return "".join(f"&#{ord(c)};" if c in "$|*_`[\\" else escape(c) for c in name)
