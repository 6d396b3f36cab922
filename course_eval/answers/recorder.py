"""Makes the records in a student's kernel, and saves them with the note that the student reads."""

import itertools
import json
import sys
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from course_eval.answers.record import MIME, AnswerRecord, to_output
from course_eval.answers.snippets import Snippet, answering, behind, snippets
from course_eval.exercises.feedback import Note

KERNEL = uuid.uuid4().hex[:16]
_COUNTER = itertools.count(1)


class Displayed(Note):
    """A note that is on the screen already, and so is not shown again at the end of a cell."""

    __slots__ = ()

    def _ipython_display_(self) -> None:
        pass


def kernel_shell() -> Any:
    """The IPython shell that runs this code, or None."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


class Recorder:
    def __init__(self, occasion: str, shell: Any) -> None:
        self._occasion, self._shell = occasion, shell
        self._memory = Path.cwd() / f".{occasion}.json"

    def save(self, note: Note, records: Sequence[AnswerRecord]) -> Note:
        """The note, after showing it with the records, wherever in its cell the call is."""
        stamp: dict[str, Any] = {"assignment": self._occasion, "kernel": KERNEL}
        stamped = [replace(each, **stamp, counter=next(_COUNTER)) for each in records]
        output = {"text/plain": str(note), "text/html": note._repr_html_()}
        self._shell.display_pub.publish(output | {MIME: to_output(stamped)})
        return Displayed(note)

    def with_code(self, record: AnswerRecord, variable: str) -> AnswerRecord:
        """The record with the code behind its value, from the cells that this kernel has run."""
        cells, number = self._shell.history_manager.input_hist_raw, record.question
        code = [each for cell in cells[:-1] for each in snippets(cell) if not each.is_broken]
        start, current = len(code), snippets(cells[-1])
        code += current
        if record.call == "variable":
            roots = [len(code)]
            code.append(Snippet("", "", uses=frozenset([variable])))
        else:
            calls = [at for at, each in enumerate(current) if each.is_confirming(number)]
            roots = [start + at for at in calls[-1:] or range(len(current))]
        source = [code[at].text for at in behind(code, roots) if code[at].text]
        tried = (each.text for cell in cells for each in answering(cell, number, variable))
        return replace(record, source=source, tried=[*{x: 0 for x in tried if x not in source}])

    def earlier_ids(self, record: AnswerRecord) -> list[str]:
        """The ids for which this value was confirmed before it was for this one.

        A hidden file beside the notebook keeps them, since Restart and Run All forgets all else.
        """
        given = f"{record.question} {record.observed.get('value')!r}"
        try:
            known = dict(json.loads(self._memory.read_bytes()))
            ids = [str(id) for id in known.get(given, [])]
        except (OSError, ValueError, TypeError):
            known, ids = {}, []
        if record.student not in ids:
            with suppress(OSError):
                text = json.dumps(known | {given: [*ids, record.student]})
                self._memory.write_text(text, encoding="utf-8")
        return list(itertools.takewhile(lambda id: id != record.student, ids))[-5:]
