"""Where an assignment's files are in a course folder, which is laid out as nbgrader's is."""

from dataclasses import dataclass
from pathlib import Path

from course_tools.write_once import require_name


@dataclass(frozen=True)
class Folder:
    root: Path
    name: str

    def __post_init__(self) -> None:
        require_name(self.name, "an assignment", "hw1")

    @property
    def records(self) -> Path:
        """Apart from source/, all of which nbgrader would copy into the release."""
        return self.root / "records" / self.name

    @property
    def source(self) -> Path:
        return self.root / "source" / self.name / f"{self.name}.ipynb"

    @property
    def release(self) -> Path:
        return self.root / "release" / self.name / f"{self.name}.ipynb"

    @property
    def grades(self) -> Path:
        return self.root / "grades" / self.name

    @property
    def marks(self) -> Path:
        return self.root / "marks" / self.name

    def shown(self, path: Path) -> Path:
        """The path as a message gives it."""
        return path.relative_to(self.root)
