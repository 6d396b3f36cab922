"""Reads a tagger's output in CoNLL columns: a word on each line, an empty line after a sentence."""

import re
from collections import Counter
from itertools import pairwise
from numbers import Integral

import pandas as pd

from course_eval._checks.tags import Span, look_like_tags, split_tag
from course_eval.files import text
from course_eval.files.advice import ReadError, Remedy
from course_eval.files.table import FilePath
from course_eval.tagging import spans
from course_eval.text import listing

_GAP = re.compile(r"[ \t]+")  # a no-break space may be a word
_GOLD_FILE = Remedy("If the gold tags are in another file", "gold_file")


def read_conll(
    path: FilePath,
    *,
    gold: int | None = None,
    predicted: int = -1,
    gold_file: FilePath | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """A DataFrame with a row for each sentence: its words, and its gold and predicted spans.

    As for conlleval, the gold tag and the predicted tag are the last two columns. With
    ``gold_file``, they are the last column of each file. Give other positions from 0, or from -1
    for the last. If ``-DOCSTART-`` lines mark several documents, the column group numbers them.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "tagged.txt")
    ...     _ = path.write_text("Ada B-PER B-PER\\nLovelace I-PER O\\nwrote O O\\n")
    ...     sentences = read_conll(path)
    >>> sentences.words[0], set(sentences.predicted[0])
    (('Ada', 'Lovelace', 'wrote'), {Span(label='PER', start=0, end=1)})
    """
    system = _Tagged(path, encoding)
    truth = system if gold_file is None else _Tagged(gold_file, encoding)
    predicted = system.position("predicted", predicted)
    if gold is None:
        gold = truth.usual_gold(besides=predicted if gold_file is None else None)
    gold = truth.position("gold", gold)
    if truth.path.samefile(system.path) and gold == predicted:
        raise ReadError(
            f"The gold and predicted tags are the same column of {system.path}, so they would be "
            "compared with themselves. Check the paths and the positions."
        )
    _refuse_other_sentences(truth, system)
    elsewhere = [_GOLD_FILE] if gold_file is None else []
    words = max(truth, system, key=lambda file: len(file.columns)).sentences(0)
    frame = pd.DataFrame({"words": words, "gold": truth.spans("gold", gold, *elsewhere)})
    frame["predicted"] = pd.Series(system.spans("predicted", predicted))
    ours, theirs = truth.classes(gold), system.classes(predicted)
    if ours and theirs and ours.isdisjoint(theirs):
        raise ReadError(
            f"{system.path}: the gold tags ({listing(sorted(ours), 6)}) and the predicted tags "
            f"({listing(sorted(theirs), 6)}) have no class in common.",
            Remedy("To choose another column", "gold"),
            *elsewhere,
        )
    for file in (system, truth):
        if file.documents[0] != file.documents[-1]:
            frame["group"] = file.documents
    frame.attrs["columns"] = {"gold": gold, "predicted": predicted}
    return frame


def has_tags(content: str) -> bool:
    """Whether nearly every line ends in a tag, alone or after a space."""
    rows = [_GAP.split(line.strip()) for line in content[:100_000].split("\n")]
    ends = [row[-1] for row in rows if row != [""] and not row[0].startswith("#")]
    tags = [*filter(_is_tag, ends)]
    return len(tags) > 0.9 * len(ends) and look_like_tags(tags)


class _Tagged:
    """A file's columns, with a cell for each word, and the word at which each sentence starts."""

    def __init__(self, given: FilePath, encoding: str | None) -> None:
        self.path, data = text.load(given)
        rows: dict[int, list[str]] = {}
        self.starts: list[int] = []
        self.documents: list[int] = []
        document, in_sentence = 0, False
        for number, line in enumerate(text.decode(self.path, data, encoding).split("\n"), 1):
            row = _GAP.split(line.strip(" \t"))
            if row[0] in ("", "-X-", "-DOCSTART-"):
                document, in_sentence = document + row.count("-DOCSTART-"), False
            elif in_sentence or not _is_comment(row):
                if not in_sentence:
                    self.starts.append(len(rows))
                    self.documents.append(document)
                rows[number], in_sentence = row, True
        if not rows:
            raise ReadError(f"{self.path} is empty. Check that it is the right one, and was saved.")
        ((width, _),) = Counter(map(len, rows.values())).most_common(1)
        if odd := [number for number, row in rows.items() if len(row) != width]:
            raise ReadError(
                f"{self.path}, line {odd[0]} has {len(rows[odd[0]])} columns, but most lines have "
                f"{width}. Fill in what is missing, write a word without spaces, or put # before a "
                "title."
            )
        self.lines, self.columns = list(rows), list(zip(*rows.values(), strict=True))
        self.bounds = list(pairwise([*self.starts, len(rows)]))

    def place(self, word: int) -> str:
        return f"{self.path}, line {self.lines[word]}"

    def position(self, role: str, choice: int) -> int:
        if isinstance(choice, bool) or not isinstance(choice, Integral):
            raise TypeError(f"{role} must be a column's position, such as -1, not {choice!r}.")
        if not -(width := len(self.columns)) <= choice < width:
            problem = f"has no column {choice} for {role}: spaces and tabs split it into {width}"
            raise ReadError(f"{self.path} {problem}.", _GOLD_FILE)
        return choice % width

    def usual_gold(self, besides: int | None) -> int:
        """conlleval's column for the gold tags, unless another one has the same classes."""
        usual = self.position("gold", -1 if besides is None else -2)
        kinds = self.classes(usual) | self.classes(-1)
        alike = [i for i in range(len(self.columns)) if kinds & self.classes(i)]
        if len(free := [position for position in alike if position != besides]) > 1:
            raise ReadError(
                f"{self.path} has tags of the same classes in columns {listing(alike)}, counting "
                "from 0, and nothing says which is gold.",
                Remedy("To say which", "gold", free),
                Remedy("If the system's tags are not the last", "predicted"),
            )
        return usual

    def classes(self, position: int) -> set[str]:
        """The classes in a column of tags. Any other column has none."""
        cells = set(self.columns[position])
        tags = map(split_tag, cells if all(map(_is_tag, cells)) else ())
        return {label for _, label in tags if label}

    def sentences(self, position: int) -> list[tuple[str, ...]]:
        return [self.columns[position][start:end] for start, end in self.bounds]

    def spans(self, role: str, position: int, *remedies: Remedy) -> list[frozenset[Span]]:
        try:
            return list(map(spans, self.sentences(position)))
        except ValueError as error:
            word = list(map(_is_tag, self.columns[position])).index(False)
            problem = f"{self.place(word)}, column {position}: {error} Put # before a header."
            other = Remedy(f"If this is not the column of {role} tags", role)
            raise ReadError(problem, other, *remedies) from None


def _is_comment(row: list[str]) -> bool:
    """A hashtag has its tags after it. A comment has none, or reads '# text = Plan B'."""
    return row[0].startswith("#") and (len(row) == 1 or "=" in row or not _is_tag(row[-1]))


def _is_tag(cell: str) -> bool:
    try:
        split_tag(cell)
    except ValueError:
        return False
    return True


def _refuse_other_sentences(truth: _Tagged, system: _Tagged) -> None:
    have_words = min(len(truth.columns), len(system.columns)) > 1
    for i, (ours, theirs) in enumerate(zip(truth.sentences(0), system.sentences(0), strict=False)):
        if len(ours) != len(theirs) or (have_words and ours != theirs):
            raise ReadError(
                f"{system.place(system.starts[i])} begins a sentence of {len(theirs)} words, "
                f"{' '.join(theirs)!r:.200}, but {truth.place(truth.starts[i])} has {len(ours)}, "
                f"{' '.join(ours)!r:.200}. Give both files the same words in the same order. If "
                "the tagger only respelled them, save its tags alone."
            )
    if len(truth.starts) != len(system.starts):
        raise ReadError(
            f"{truth.path} has {len(truth.starts):,} sentences, but {system.path} has "
            f"{len(system.starts):,}. Give both files the same sentences."
        )
