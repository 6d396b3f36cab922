"""What records/NAME keeps of a challenge. Students see none of it."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from course_eval.answers import predictions
from course_eval.answers.challenge_form import NO_LABEL, ChallengeForm, ids_of
from course_eval.files.table import read_table
from course_tools.challenges.scoring import HiddenLabels, Scoring
from course_tools.storage import read_json

LABELS = "test-labels.csv"
BASELINES = "baselines.json"
ITEMS = "items.json"
"""By part, the digests of the items, which later challenges are compared with."""


def hidden_labels(
    table: pd.DataFrame, form: ChallengeForm, scoring: Scoring, baselines: Mapping[str, str]
) -> HiddenLabels:
    """The labels in a table with id, label and any document."""
    gold = predictions.read(table[["id", "label"]], form)
    ids = ids_of("test", form.tag, len(gold))
    if NO_LABEL in gold:
        raise ValueError(f"The label of {ids[gold.index(NO_LABEL)]} is none of the challenge's.")
    documents = table.set_index("id")["document"][ids].tolist() if "document" in table else None
    return HiddenLabels(form, scoring, gold, documents, baselines)


def load(records: Path, form: ChallengeForm, scoring: Scoring) -> HiddenLabels:
    try:
        table = read_table(records / LABELS, is_header=lambda cells: "label" in cells)
        frame = pd.DataFrame(table.rows, columns=table.header)
        return hidden_labels(frame, form, scoring, read_json(records / BASELINES))
    except (ValueError, KeyError, FileNotFoundError) as error:
        raise ValueError(
            f"{records / LABELS} or {BASELINES} beside it cannot be used. {error} Restore it from "
            "a backup, or delete it and repeat the command that set the challenge."
        ) from None
