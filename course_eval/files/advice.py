"""Errors and warnings that carry their ways out as data, for lesson 14 to offer as settings."""

from collections.abc import Sequence
from typing import NamedTuple


class Remedy(NamedTuple):
    """In the case ``when``, give the reader's ``option`` one of ``values``, or one of your own."""

    when: str
    option: str
    values: Sequence[object] = ()

    def __str__(self) -> str:
        arguments = " or ".join(f"{self.option}={value!r}" for value in self.values)
        return f"{self.when}, give {arguments or self.option + '='}."


class Advice(Exception):
    """A problem, in words that name no option, and the options that may mend it."""

    def __init__(self, problem: str, *remedies: Remedy) -> None:
        super().__init__(problem, *remedies)
        self.problem, self.remedies = problem, remedies

    def __str__(self) -> str:
        return " ".join(map(str, self.args))


class ReadError(Advice, ValueError):
    """The file cannot be read rightly as it is."""


class ReadWarning(Advice, UserWarning):
    """The file was read as it stands, and only its author can say whether that was meant."""


NO_HEADER = Remedy("If the file has no header", "header", [False])


def recipe(heading: str) -> str:
    return f'see "{heading}" in docs/files.md'
