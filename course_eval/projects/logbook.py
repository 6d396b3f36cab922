"""Project 1's tries and looks, in a file that is only ever added to, so they outlast a restart."""

import json
from dataclasses import asdict, dataclass, fields
from pathlib import Path


@dataclass(frozen=True)
class Attempt:
    """One splitter, scored on the ``part`` "validation" or "test".

    ``answers`` is a fingerprint of its answers there. The fields from ``test`` on are a look's:
    its F1, the interval and p-value of its lead, whether it had been a try, and the interval
    of its F1, if that was stored. A later line with the same answers gives a new name.
    """

    part: str
    name: str
    answers: str
    validation: float
    test: float = 0.0
    low: float = 0.0
    high: float = 0.0
    p: float = 1.0
    compared: bool = False
    test_low: float = 0.0
    test_high: float = 0.0


class Logbook:
    """Reads the file at every use, since another kernel may have added to it.

    With no file, the entries last as long as this object.
    """

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._unsaved: list[Attempt] = []

    def read(self) -> list[Attempt]:
        if not self._path or not self._path.exists():
            return self._unsaved
        entries = []
        for number, line in enumerate(self._path.read_bytes().splitlines(), start=1):
            try:
                entries += [_parse(line)] if line.strip() else []
            except (ValueError, TypeError):
                raise ValueError(
                    f"Line {number} of {self._path} is damaged, so your tries and looks cannot be "
                    "counted. Mend or delete that line in a text editor."
                ) from None
        return entries

    def add(self, entry: Attempt) -> None:
        if not self._path:
            self._unsaved.append(entry)
            return
        try:
            with self._path.open("a", encoding="utf-8") as file:
                # The line break comes first, in case an editor removed the last one.
                file.write(("\n" if file.tell() else "") + json.dumps(asdict(entry)))
        except OSError as error:
            raise OSError(
                f"The score is not shown, because it cannot be recorded in {self._path} "
                f"({error.strerror}). Move the notebook to a folder that you can write to, or use "
                "SentenceSplitter(remember=False), which forgets when the kernel stops."
            ) from None


def _parse(line: bytes) -> Attempt:
    entry = Attempt(**json.loads(line))
    if entry.part not in ("validation", "test") or any(
        type(getattr(entry, field.name)) is not field.type for field in fields(entry)
    ):
        raise ValueError("a value is of the wrong kind")
    return entry
