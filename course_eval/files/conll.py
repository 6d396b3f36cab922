"""Reads a tagger's output in CoNLL columns: a word on each line, an empty line after a sentence."""

import re
from collections import Counter
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

import pandas as pd

from course_eval._checks.tags import Span, look_like_tags, split_tag
from course_eval._checks.warn import warn
from course_eval.files import text
from course_eval.files.table import FilePath
from course_eval.tagging import spans
from course_eval.text import listing

LONG_SENTENCE = 1_000
_GAP = re.compile(r"[ \t]+")  # a no-break space may be a word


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
    system = _read(path, encoding)
    truth = system if gold_file is None else _read(gold_file, encoding)
    gold = truth.position("gold", (-2 if gold_file is None else -1) if gold is None else gold)
    predicted = system.position("predicted", predicted)
    if truth.path.samefile(system.path) and gold == predicted:
        raise ValueError(
            f"gold= and predicted= are the same column of {system.path}, so its tags would be "
            "compared with themselves. Check the paths and the positions."
        )
    _refuse_other_sentences(truth, system)
    alone = " If the gold tags are in another file, give it in gold_file=." * (gold_file is None)
    answers, guesses = truth.spans("gold", gold, alone), system.spans("predicted", predicted, "")
    classes = [sorted({x.label for found in each for x in found}) for each in (answers, guesses)]
    if all(classes) and set(classes[0]).isdisjoint(classes[1]):
        raise ValueError(
            f"{system.path}: the gold tags ({listing(classes[0], 6)}) and the predicted tags "
            f"({listing(classes[1], 6)}) have no class in common. Choose other columns with gold= "
            f"and predicted=.{alone}"
        )
    words = max(truth, system, key=lambda file: file.width).column(0)
    frame = pd.DataFrame({"words": words, "gold": answers, "predicted": guesses})
    for file in (system, truth):
        if file.documents[0] != file.documents[-1]:
            frame["group"] = file.documents
    return frame


def has_tags(content: str) -> bool:
    """Whether nearly every line ends in a tag, alone or after a space."""
    rows = [_GAP.split(line.strip()) for line in content[:100_000].split("\n")]
    ends = [row[-1] for row in rows if row != [""] and not row[0].startswith("#")]
    tags = [*filter(_is_tag, ends)]
    return len(tags) > 0.9 * len(ends) and look_like_tags(tags)


@dataclass(frozen=True)
class _Columns:
    path: Path
    sentences: list[dict[int, list[str]]]
    """The cells of each word, by line."""
    documents: list[int]
    width: int

    def position(self, option: str, choice: int) -> int:
        if isinstance(choice, bool) or not isinstance(choice, Integral):
            raise TypeError(f"{option} must be a column's position, such as -1, not {choice!r}.")
        if not -self.width <= choice < self.width:
            raise ValueError(
                f"{self.path} has no column for {option}={choice}: its lines split into "
                f"{self.width} at spaces and tabs. If the gold tags are in another file, give it "
                "in gold_file=."
            )
        return choice % self.width

    def column(self, position: int) -> list[tuple[str, ...]]:
        return [tuple(row[position] for row in rows.values()) for rows in self.sentences]

    def spans(self, option: str, position: int, advice: str) -> list[frozenset[Span]]:
        try:
            return [spans(tags) for tags in self.column(position)]
        except ValueError as error:
            cells = ((n, row[position]) for rows in self.sentences for n, row in rows.items())
            line = next(n for n, cell in cells if not _is_tag(cell))
            raise ValueError(
                f"{self.path}, line {line}, column {position}: {error} If this is not the column "
                f"of {option} tags, choose it with {option}=.{advice} Put # before a header."
            ) from None


def _read(given: FilePath, encoding: str | None) -> _Columns:
    path, data = text.load(given)
    content, _ = text.decode(path, data, encoding)
    sentences: list[dict[int, list[str]]] = [{}]
    documents = [0]
    for number, line in enumerate(content.split("\n"), start=1):
        row = _GAP.split(line.strip(" \t"))
        if row[0] in ("", "-X-", "-DOCSTART-"):
            if sentences[-1]:
                sentences.append({})
                documents.append(documents[-1])
            documents[-1] += row[0] == "-DOCSTART-"
        elif sentences[-1] or not row[0].startswith("#") or _is_word(row):
            sentences[-1][number] = row
    if not sentences[-1]:
        del sentences[-1], documents[-1]
    if not sentences:
        raise ValueError(f"{path} is empty. Check that it is the right file, and has been saved.")
    widths = {number: len(row) for rows in sentences for number, row in rows.items()}
    ((width, _),) = Counter(widths.values()).most_common(1)
    if odd := [number for number, cells in widths.items() if cells != width]:
        raise ValueError(
            f"{path}, line {odd[0]} has {widths[odd[0]]} columns, but most lines have {width}. "
            "Fill in what is missing, write a word without spaces, or put # before a title."
        )
    if len(longest := max(sentences, key=len)) > LONG_SENTENCE:
        warn(
            f"{path}, line {min(longest)} begins a sentence of {len(longest):,} words. Check that "
            "an empty line follows each sentence: intervals and tests count sentences."
        )
    return _Columns(path, sentences, documents, width)


def _is_word(row: list[str]) -> bool:
    """A hashtag has its tags after it. A comment has none, or reads '# text = Plan B'."""
    return len(row) > 1 and "=" not in row and _is_tag(row[-1])


def _is_tag(cell: str) -> bool:
    try:
        split_tag(cell)
    except ValueError:
        return False
    return True


def _refuse_other_sentences(truth: _Columns, system: _Columns) -> None:
    for ours, theirs in zip(truth.sentences, system.sentences, strict=False):
        if len(ours) != len(theirs):
            raise ValueError(
                f"{system.path}, line {min(theirs)} begins a sentence of {len(theirs)} words, but "
                f"in {truth.path}, line {min(ours)}, it has {len(ours)}. Give both files the same "
                "words, and look for a sentence that the tagger cut short."
            )
        for (line, row), (other_line, other) in zip(ours.items(), theirs.items(), strict=True):
            if row[0] != other[0] and min(truth.width, system.width) > 1:
                raise ValueError(
                    f"{system.path}, line {other_line} has the word {other[0]!r}, but "
                    f"{truth.path}, line {line} has {row[0]!r}. Give both files the same words in "
                    "the same order. If the tagger only respelled them, save its tags alone."
                )
    if len(truth.sentences) != len(system.sentences):
        raise ValueError(
            f"{truth.path} has {len(truth.sentences):,} sentences, but {system.path} has "
            f"{len(system.sentences):,}. Give both files the same sentences."
        )
