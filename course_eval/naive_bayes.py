"""Multinomial naive Bayes with add-α smoothing."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from math import fsum, log
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import logsumexp

from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval._checks.labels import Label, encode, position_of
from course_eval.text import listing, tokenize


def _words(documents: Column) -> list[list[str]]:
    result = []
    for position, document in enumerate(arguments.column("documents", documents).tolist()):
        if not isinstance(document, Iterable):
            raise TypeError(f"Document {position} is {document!r}, not text or a list of words.")
        result.append(tokenize(document) if isinstance(document, str) else list(document))
    return result


@dataclass(frozen=True, eq=False, repr=False)
class NaiveBayes:
    """P(class | document) is proportional to P(class) times P(word | class) for each word.

    A document is a text or a list of words. Words that training never saw are ignored.

    >>> model = NaiveBayes.fit(documents=["free money", "lunch today"], labels=["spam", "ham"])
    >>> model.predict(["money"])
    ['spam']
    """

    labels: tuple[Label, ...]
    alpha: float
    _log_priors: list[float]
    _log_likelihoods: list[dict[str, float]]

    @classmethod
    def fit(cls, *, documents: Column, labels: Column, alpha: float = 1.0) -> Self:
        """P(word | class) = (count + α) / (words in the class + α × size of the vocabulary)."""
        alpha = arguments.positive("alpha", alpha)
        columns = arguments.aligned(documents=documents, labels=labels)
        classes, (codes,) = encode(training_labels=columns["labels"])
        texts = _words(columns["documents"])
        members = {classes[code]: np.flatnonzero(codes == code) for code in np.unique(codes)}
        if len(members) < 2:
            raise ValueError(
                f"Training needs two classes, but every label is {classes[codes[0]]!r}."
            )
        counts = [Counter(chain.from_iterable(texts[i] for i in rows)) for rows in members.values()]
        vocabulary = set(chain(*counts))
        likelihoods = []
        for count in counts:
            total = count.total() + alpha * len(vocabulary)
            likelihoods.append({word: log((count[word] + alpha) / total) for word in vocabulary})
        priors = [log(len(rows) / len(texts)) for rows in members.values()]
        return cls(tuple(members), alpha, priors, likelihoods)

    def log_joint(self, documents: Column) -> pd.DataFrame:
        """log P(class) + Σ log P(word | class), with a row per document and a column per class."""
        texts = _words(documents)
        # fsum does not depend on the words' order, so documents with the same words tie exactly.
        columns = [
            [prior + fsum([known[word] for word in text if word in known]) for text in texts]
            for prior, known in zip(self._log_priors, self._log_likelihoods, strict=True)
        ]
        return pd.DataFrame(np.array(columns).T, columns=list(self.labels))

    def log_odds(self, documents: Column, *, positive: Label) -> NDArray[np.float64]:
        """The natural log of P(positive | document) / P(any other class | document)."""
        joint, column = self.log_joint(documents).to_numpy(), position_of(positive, self.labels)
        others = np.delete(joint, column, axis=1)
        rest = others[:, 0] if others.shape[1] == 1 else logsumexp(others, axis=1)
        return np.asarray(joint[:, column] - rest)

    def predict(self, documents: Column) -> list[Label]:
        """The most probable class of each document."""
        return [self.labels[i] for i in self.log_joint(documents).to_numpy().argmax(axis=1)]

    def __repr__(self) -> str:
        return (
            f"Naive Bayes over {len(self._log_likelihoods[0]):,} words, α = {self.alpha:g}, "
            f"for the classes {listing(self.labels)}"
        )
