"""A challenge's files of predictions: reading them, and telling which belong with a notebook."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import chdir
from pathlib import Path, PurePosixPath

from course_eval.answers import predictions
from course_eval.answers.challenge_form import ChallengeForm, fault
from course_tools.grading.answers.notebook import Attached
from course_tools.grading.submissions.senders import own_name

TABLES = (".csv", ".tsv", ".tab", ".txt", ".json", ".jsonl", ".ndjson", ".xlsx", ".xls", ".parquet")


def read(name: str, data: bytes, form: ChallengeForm) -> Attached | None:
    """The predictions in a file, or what is wrong with them. None for a file such as a report."""
    own = re.sub(r"[^\w.() -]", "_", PurePosixPath(own_name(name)).name)[-60:]
    # The reader takes a path, and its messages then name the file and no folder of ours.
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        try:
            Path(own).write_bytes(data)
            return Attached(own, {"form": "labels", "value": predictions.read(own, form)})
        except Exception as error:  # no one file may stop the class
            is_attempt = not isinstance(error, predictions.NotPredictions)
            unread = Attached(own, fault(str(error)), is_attempt)
            return unread if own.lower().endswith(TABLES) else None


def ids_in(names: Sequence[str], assignment: str) -> dict[str, str]:
    """For each file, the one word of its path that looks like a student's id, or else ''.

    >>> ids_in(["2026/s1001.csv", "2026/S1002/run2.csv", "2026/hw101.csv"], "hw101")
    {'2026/s1001.csv': 's1001', '2026/S1002/run2.csv': 's1002', '2026/hw101.csv': ''}
    """
    words = {name: set(re.findall(r"[^\W_]*\d{3}[^\W_]*", name.casefold())) for name in names}
    common = set(re.split(r"[-_]", assignment.casefold()))
    if any(len(found) > 1 for found in words.values()):  # such as the year, in everybody's
        common |= set.intersection(*filter(None, words.values()))
    own = {name: found - common for name, found in words.items()}
    return {name: found.pop() if len(found) == 1 else "" for name, found in own.items()}


def places(
    ids: Mapping[str, str], notebooks: Collection[str], attempts: Collection[str]
) -> dict[str, str]:
    """For each file with no sender, the first of those that it was handed in with, or itself.

    They share the id in their paths, or else a notebook's folder, or else their name but for its
    ending. Two notebooks or two sets of predictions may be two students', and are never joined.
    """
    found: dict[str, str] = {}
    for sign in ("id", "folder", "name"):
        groups = defaultdict(list)
        for name in sorted(ids.keys() - found.keys()):
            path, id = PurePosixPath(name), ids[name]
            folder = path.parent
            signs = {"id": id or name, "folder": (folder, id), "name": (folder, path.stem)}
            groups[signs[sign]].append(name)
        for names in groups.values():
            books, tables = (sum(name in kind for name in names) for kind in (notebooks, attempts))
            if len(names) > 1 and max(books, tables) <= 1 and (books or sign != "folder"):
                found |= dict.fromkeys(names, names[0])
    return {name: found.get(name, name) for name in ids}
