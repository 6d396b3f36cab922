"""What the notebook of a class challenge starts from: its three files, and a first baseline."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd

from course_eval._checks.labels import Label
from course_eval.text import tokenize

__all__ = ["first_baseline", "load"]

PARTS = ("train", "validation", "test")
NOT_INPUTS = ("id", "document", "label")


def load(folder: str | PathLike[str] = ".") -> list[pd.DataFrame]:
    """The tables in train.csv, validation.csv and test.csv. The last has no ``label``."""
    paths = [Path(folder, f"{part}.csv") for part in PARTS]
    if lost := [path.name for path in paths if not path.is_file()]:
        raise FileNotFoundError(
            f"{Path(folder).resolve()} lacks {', '.join(lost)}. Put the files that came with this "
            "notebook in its folder. On Colab, upload them with the folder icon on the left."
        )
    return [read_part(path) for path in paths]


def read_part(file: Path | IO[str]) -> pd.DataFrame:
    """One of the three tables. Its labels are text, and so is a word such as None or NA."""
    return pd.read_csv(file, dtype={"label": str}, keep_default_na=False)


def first_baseline(train: pd.DataFrame, items: pd.DataFrame) -> list[Label]:
    """The label that naive Bayes gives each of the items, after learning from ``train``.

    It counts the words in a column of text. A number counts as the fifth of the training values
    that it falls in.

    >>> train = pd.DataFrame({"text": ["free money", "lunch today"], "label": ["spam", "ham"]})
    >>> first_baseline(train, pd.DataFrame({"text": ["Money!"]}))
    ['spam']
    """
    from course_eval.naive_bayes import NaiveBayes  # other assignments need not wait for SciPy

    model = NaiveBayes.fit(documents=_as_words(train, train), labels=train["label"])
    return model.predict(_as_words(items, train))


def _as_words(items: pd.DataFrame, train: pd.DataFrame) -> list[list[str]]:
    def column(name: str) -> Iterator[list[str]]:
        known, given = (pd.to_numeric(each[name], errors="coerce") for each in (train, items))
        if known.notna().mean() < 0.5:
            return ([f"{name} {x}" for x in tokenize(str(text))] for text in items[name])
        fifths = np.searchsorted(known.quantile([0.2, 0.4, 0.6, 0.8]), given)
        return ([f"{name} {fifth}"] for fifth in fifths)

    columns = [column(name) for name in train.columns if name not in NOT_INPUTS and name in items]
    if not columns:
        raise ValueError("Give the items as a whole table, with the columns that train has.")
    return [[word for words in row for word in words] for row in zip(*columns, strict=True)]
