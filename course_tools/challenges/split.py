"""Splits labelled items into the three files, so that nothing but the inputs tells a test label.

An item's part depends only on the secret and on its inputs or its document. So it stays in that
part when the file is sorted or gains rows, and in any later challenge on the same data.
"""

import io
import re
import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pandas as pd

from course_eval import challenge
from course_eval.answers.challenge_form import ChallengeForm, ids_of
from course_eval.answers.predictions import order_digest
from course_eval.files.labels import folded
from course_eval.text import plural, tokenize
from course_tools.storage import digest

TEST, VALIDATION = 0.25, 0.15
FEWEST_ITEMS, FEWEST_DOCUMENTS = 20, 5
"""In each part."""


@dataclass(frozen=True)
class Parts:
    tables: dict[str, pd.DataFrame]
    """By part, with ``id`` and ``label``. The index is each item's row in the labelled file."""
    keys: dict[str, list[str]]
    """By part, a digest of each item's inputs."""
    form: ChallengeForm
    notes: list[str]

    def csv(self, part: str) -> str:
        """The file that students get."""
        table = self.tables[part].drop(columns=["label"] if part == "test" else [])
        return table.to_csv(index=False, lineterminator="\n")

    @cached_property
    def loaded(self) -> list[pd.DataFrame]:
        """The three files, as the students' notebook reads them."""
        return [challenge.read_part(io.StringIO(self.csv(part))) for part in challenge.PARTS]


def split(items: pd.DataFrame, secret: str, test: float | None) -> Parts:
    """The parts. No two share an item, and only the training part has an item twice."""
    test = TEST if test is None else test
    if not 0.05 <= test <= 0.7:
        raise ValueError(f"--test takes a share from 0.05 to 0.7, such as {TEST}, not {test:g}.")
    inputs = [name for name in items if name not in challenge.NOT_INPUTS]
    plain = items[inputs].map(cache(_plain)).to_numpy().tolist()
    contents = pd.Series(list(map(digest, plain)))
    keys = contents.map(lambda content: digest([secret, content]))
    has_documents = "document" in items
    units = items["document"].map(cache(lambda x: digest([secret, x]))) if has_documents else keys
    draws = np.array([int(unit[:8], 16) / 16**8 for unit in units])
    part = pd.Series(np.select([draws < test, draws >= 1 - VALIDATION], [2, 1], 0))
    if has_documents:  # a document's name may tell its label
        items = items.assign(document=units.map(lambda unit: f"doc-{unit[8:18]}"))
    # The order is as random as the part, and neither depends on the label.
    ties = pd.Series([digest([secret, *row]) for row in items.to_numpy().tolist()])
    order = pd.DataFrame({"part": part, "key": keys.str[8:], "tie": ties})
    order = order.sort_values(["part", "key", "tie"])
    kept = order[(order["part"] == 0) | ~order["key"].duplicated()]
    rows = [kept.index[kept["part"] == number] for number in range(3)]
    if len(rows[1]) == len(rows[2]):  # so that a list for one cannot pass for the other
        rows[1] = rows[1][:-1]
    tag = digest(keys[rows[2]].tolist())[:4]
    tables = {}
    for name, chosen in zip(challenge.PARTS, rows, strict=True):
        tables[name] = items.loc[chosen]
        tables[name].insert(0, "id", ids_of(name, tag, len(chosen)))
        _require_enough(name, tables[name])
    form = ChallengeForm(
        "predictions",
        "",
        labels=sorted(set(items["label"])),
        tag=tag,
        sizes={name: len(table) for name, table in tables.items()},
        columns={x: order_digest(tables["test"][x]) for x in items.columns if x != "label"},
    )
    by_part = {name: contents[table.index].tolist() for name, table in tables.items()}
    return Parts(tables, by_part, form, _copies(keys, part, items["label"], len(kept)))


def _plain(cell: str) -> str:
    """What a cell has in common with its copies, whatever their case, spacing and punctuation."""
    text = unicodedata.normalize("NFKC", cell).casefold()
    words = (token for token in tokenize(text) if re.match(r"\w", token))
    return " ".join(words) if re.search(r"[^\W\d_]", text) else folded(text)


def _require_enough(part: str, table: pd.DataFrame) -> None:
    documents = table["document"].nunique() if "document" in table else None
    if len(table) < FEWEST_ITEMS or (documents or FEWEST_DOCUMENTS) < FEWEST_DOCUMENTS:
        source = "" if documents is None else f" from {plural(documents, 'document')}"
        raise ValueError(
            f"The {part} part would have {plural(len(table), 'item')}{source}, not counting "
            f"copies. Each part needs {FEWEST_ITEMS} items, and {FEWEST_DOCUMENTS} documents if "
            "there are any, to say anything. Give more data."
        )


def _copies(
    keys: "pd.Series[str]", part: "pd.Series[int]", labels: "pd.Series[str]", kept: int
) -> list[str]:
    if not (copies := int(keys.duplicated().sum())):
        return ["No item is a copy of another."]
    across = int((part > part.groupby(keys).transform("min")).sum())
    conflicts = int((labels.groupby(keys).nunique() > 1).sum())
    crossing = f" Their documents put {across:,} across the split." if across else ""
    left = f"Left {len(keys) - kept:,} out of validation and test, so no copy crosses the split."
    notes = [f"{plural(copies, 'item is a copy', 'items are copies')} of others.{crossing} {left}"]
    if conflicts:
        notes.append(f"{plural(conflicts, 'item has', 'items have')} copies with another label.")
    return notes
