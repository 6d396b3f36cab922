"""The real data behind the lessons. data/README.md gives each table's source and credit."""

from functools import cache
from pathlib import Path

import pandas as pd

from course_eval._checks import arguments as _check
from course_eval.bundle import DATA as _DATA

__all__ = [
    "example_file",
    "full_stops",
    "gene_tags",
    "heights",
    "judged_answers",
    "prompt_answers",
    "review_scores",
    "spam",
    "training_runs",
    "word_classes",
    "word_ratings",
]


def _read(name: str) -> pd.DataFrame:
    return pd.read_csv(_DATA / name, encoding="utf-8", keep_default_na=False)  # "None" is a word


@cache
def _spam() -> pd.DataFrame:
    table = _read("spam.csv")
    names = list(table.columns[1:])
    words = {name for name in names if not name.startswith("capitals_")}
    records = [
        {name: value for name, value in zip(names, row, strict=True) if value}
        for row in table[names].to_numpy().tolist()
    ]
    return pd.DataFrame(
        {
            "label": table["label"],
            "text": [" ".join(f"{name}={x:g}" for name, x in r.items()) for r in records],
            "words": [tuple(name for name in r if name in words) for r in records],
        }
    )


def spam() -> pd.DataFrame:
    """Spambase's 4,601 emails, with the same columns that `read_corpus` gives.

    ``label`` is spam or ham. Spambase published no sentences, so ``text`` is an email's whole
    record of frequencies, and ``words`` lists which of 48 words and 6 symbols occur in it.

    >>> spam().shape
    (4601, 3)
    """
    return _spam().copy()


def full_stops() -> pd.DataFrame:
    """A row for each full stop in MASC's written part: document, before, after and label.

    >>> full_stops().document.nunique()
    371
    """
    return _read("full_stops.csv")


def word_classes(part: str) -> pd.DataFrame:
    """A row for each word in MASC's ``"train"``, ``"validation"`` or ``"test"`` documents.

    The columns are ``word`` and ``label``. The rows are in alphabetical order, not reading order.

    >>> word_classes("validation").label.nunique()
    11
    """
    _check.one_of("part", part, ("train", "validation", "test"))
    table = _read("word_classes.csv")
    return table.loc[table.index.repeat(table[part]), ["word", "label"]].reset_index(drop=True)


def heights() -> pd.DataFrame:
    """Galton's 934 adult children, in inches: family, father, mother, sex and height.

    >>> heights().family.nunique()
    205
    """
    return _read("heights.csv")


def example_file(system: str) -> Path:
    """The predictions file of the course's spam filter ``"a"`` or ``"b"``, on one test set.

    >>> example_file("a").name
    'example_a.csv'
    """
    return _DATA / f"example_{_check.one_of('system', system, ('a', 'b'))}.csv"


def training_runs() -> pd.DataFrame:
    """Two neural networks' predictions for 841 emails, after training from each of ten seeds.

    The columns are ``id``, ``gold``, ``small_0`` to ``small_9``, and ``large_0`` to ``large_9``.

    >>> training_runs().shape
    (841, 22)
    """
    return _read("training_runs.csv")


def gene_tags() -> pd.DataFrame:
    """A row for each of 300 sentences, with a list of BIO tags for gene names in each column.

    The columns are ``gold`` and three taggers: ``word_list``, ``word_shape`` and ``svm``.

    >>> sorted(gene_tags().gold.explode().unique())
    ['B-GENE', 'I-GENE', 'O']
    """
    return _read("gene_tags.csv").set_index("sentence").map(lambda tags: str(tags).split())


def review_scores(topic: str = "products") -> pd.DataFrame:
    """Two models' outputs on 2,000 reviews of ``"products"``, or on 1,000 of ``"films"``.

    ``gold`` is negative or positive, half each. ``distilbert`` and ``flan_t5`` are each model's
    log odds that the review is negative.

    >>> review_scores("films").shape
    (1000, 3)
    """
    _check.one_of("topic", topic, ("products", "films"))
    table = _read("review_scores.csv")
    return table.loc[table.topic == topic, ["gold", "distilbert", "flan_t5"]].reset_index(drop=True)


def prompt_answers() -> pd.DataFrame:
    """What a language model wrote about the first 600 product reviews of `review_scores`.

    After ``gold`` comes a column for each of ten prompts, with the prompt as its name.

    >>> prompt_answers().columns[1]
    'Is this review positive or negative? {review}'
    """
    return _read("prompt_answers.csv").drop(columns="line")


def judged_answers() -> pd.DataFrame:
    """Flan-T5's ``answer`` on 2,000 product reviews, with ``gold`` and two models' verdicts on it.

    ``small_judge`` and ``base_judge`` are model-labelled, and say "right" or "wrong".

    >>> judged_answers().shape
    (2000, 4)
    """
    return _read("judged_answers.csv").drop(columns="line")


def word_ratings() -> pd.DataFrame:
    """Ten people's ratings of each of 2,524 words, from −4 (extremely negative) to 4.

    The index is the word. The columns are ``rating_1`` to ``rating_10``, and ``distilbert``, a
    model's log odds that the word is negative. A column need not be one person throughout.

    >>> int(word_ratings().rating_1["worse"])
    -2
    """
    return _read("word_ratings.csv").set_index("word")
