"""From the option --challenge to a fair task: the split, the score and the baselines."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from course_eval import baselines, challenge
from course_eval.answers import predictions
from course_eval.answers.challenge_form import ChallengeForm
from course_eval.files.labels import folded
from course_eval.text import decimal, listing
from course_tools.challenges import fairness, labelled, split, stored
from course_tools.challenges.labelled import ChallengeOptions, Labelled
from course_tools.challenges.scoring import SCORES, HiddenLabels, Scoring
from course_tools.challenges.split import Parts
from course_tools.storage import digest, read_json
from course_tools.write_once import kept_secret, locked

SECRET = "secret.txt"
COMMONEST, FIRST = "the commonest label", "naive Bayes"
MOST_BASELINES = 10
_MOST_SHARED = 0.01
"""Of the test items, how many may have gone out with their labels in another challenge."""

_PREDICT = """\
Train a classifier on `train.csv`, tune it on `validation.csv`, and predict the label of each of \
the {size:,} items in `test.csv`. The labels are:

    {labels}

Give a list with a label for each row of `test`, in its order; a table with the columns `id` and \
`predicted`; or the name of such a file. If you train somewhere else, you can hand that file in \
beside this notebook."""
_FORECAST = """\
What {score} do you expect on the test set? Give an interval that you are 95% sure of, as two \
numbers such as `(0.70, 0.75)`. Your mark does not depend on how it turns out."""


@dataclass(frozen=True)
class NewChallenge:
    parts: Parts
    hidden: HiddenLabels
    notes: list[str]

    @property
    def settings(self) -> dict[str, str]:
        """The score, and a digest that changes with any item or label."""
        data = digest([*map(self.parts.csv, challenge.PARTS), self.hidden.gold])
        return vars(self.hidden.scoring) | {"data": data}

    def first_on_validation(self) -> str:
        train, validation, _ = self.parts.loaded
        guesses = challenge.first_baseline(train, validation)
        return decimal(self.hidden.scoring.of(validation["label"], guesses))

    def forms(self) -> dict[str, ChallengeForm]:
        """The two questions, by kind."""
        form = self.parts.form
        labels = json.dumps(form.labels, ensure_ascii=False)
        predict = replace(form, prompt=_PREDICT.format(size=form.sizes["test"], labels=labels))
        forecast = ChallengeForm("forecast", _FORECAST.format(score=self.hidden.scoring.name))
        return {"predictions": predict, "forecast": forecast}

    def for_students(self) -> dict[str, Callable[[], str]]:
        return {f"{part}.csv": partial(self.parts.csv, part) for part in challenge.PARTS}

    def for_records(self) -> dict[str, Callable[[], str]]:
        test = self.parts.tables["test"].filter(challenge.NOT_INPUTS)
        return {
            stored.LABELS: lambda: test.to_csv(index=False, lineterminator="\n"),
            stored.BASELINES: partial(json.dumps, self.hidden.baselines),
            stored.ITEMS: partial(json.dumps, self.parts.keys),
        }


def prepare(records: Path, options: ChallengeOptions) -> NewChallenge:
    """The challenge whose folder is ``records``. It writes nothing but the course's secret."""
    data = labelled.read(options)
    scoring = _scoring(options, sorted(set(data.items["label"])))
    with locked(records.parent):
        secret = kept_secret(records.parent / SECRET)
    parts = split.split(data.items, secret, options.test)
    if not (records / stored.ITEMS).exists():
        _require_unseen(records, parts)
    fairness.require_classes(parts, scoring)
    fairness.require_no_giveaway(parts)
    given = _baselines(options, data, parts)
    hidden = stored.hidden_labels(parts.tables["test"], parts.form, scoring, given)
    fairness.require_beatable(hidden)
    return NewChallenge(parts, hidden, [*data.notes, *parts.notes])


def _scoring(options: ChallengeOptions, labels: list[str]) -> Scoring:
    score = (options.score or ("f1" if options.positive else "macro-f1")).casefold()
    if score not in SCORES:
        raise ValueError(f"--score takes one of {listing(SCORES)}, not {options.score!r}.")
    positive = [x for x in labels if folded(x) == folded(options.positive or "")]
    if (score == "f1") != bool(positive) or (options.positive and not positive):
        raise ValueError(
            f"--score f1 goes with --positive, which names the class to find: {listing(labels)}."
        )
    return Scoring(score, *positive)


def _baselines(options: ChallengeOptions, data: Labelled, parts: Parts) -> dict[str, str]:
    train, _, test = parts.loaded
    given: dict[str, object] = {
        COMMONEST: baselines.majority(train["label"], n=len(test)),
        FIRST: challenge.first_baseline(train, test),
    }
    for source in options.baselines:
        column = data.baselines.get(source)
        name = source if column else Path(source).stem
        if name in given or len(given) == MOST_BASELINES:
            raise ValueError(
                f"Give up to {MOST_BASELINES} baselines in all, each with its own name."
            )
        given[name] = [column[row] for row in parts.tables["test"].index] if column else source
    return {name: _read(name, answers, parts.form) for name, answers in given.items()}


def _read(name: str, answers: object, form: ChallengeForm) -> str:
    try:
        return predictions.read(answers, form)
    except (ValueError, FileNotFoundError) as error:
        raise ValueError(
            f"The baseline {name!r} cannot be used. {error} --baseline takes a column of the "
            "labelled file, or a file of predictions for test.csv. To get test.csv, first set the "
            "challenge without that baseline."
        ) from None


def _require_unseen(records: Path, parts: Parts) -> None:
    """No other challenge of the course may show this one's test labels, nor this one its."""
    for path in sorted(records.parent.glob(f"*/{stored.ITEMS}")):
        pair: list[Mapping[str, list[str]]] = [parts.keys, read_json(path)]
        for one, other in (pair, pair[::-1]):
            shown = set(one["test"]) & {*other["train"], *other["validation"]}
            if len(shown) > _MOST_SHARED * len(one["test"]):
                raise ValueError(
                    f"{len(shown):,} items would be test items in one of {records.name} and "
                    f"{path.parent.name}, and go out with their labels in the other. Give both "
                    "the same --test and --group, and keep records/secret.txt as it was."
                )
