"""Our notebooks that an instructor has replaced, and what we have changed in them since."""

import difflib
import json
from pathlib import Path

from course_eval.exercises import outline
from course_tools import console, storage

_ORIGINALS = ".course-eval/originals"
"""Each replaced notebook as it was on our side when the instructor last looked."""


def _ours(typed: str) -> Path:
    start = f"{Path(typed).stem.casefold().zfill(2)}_"
    names = outline.our_notebooks()
    if len(found := [name for name in names if f"{name}_".startswith(start)]) != 1:
        raise ValueError(f"{typed!r} does not name one of our notebooks: {', '.join(names)}.")
    return outline.our_notebook(found[0])


def _lines(notebook: Path) -> list[str]:
    cells = json.loads(notebook.read_bytes())["cells"]
    return [line for cell in cells for line in "".join(cell["source"]).splitlines() if line]


def take(root: Path, typed: str) -> None:
    """Copy one of our notebooks into the course's folder, and remember what it was."""
    ours = _ours(typed)
    if (own := root / "notebooks" / ours.name).resolve() == ours.resolve():
        raise ValueError("This is our checkout. Keep your course in a folder of its own.")
    if own.exists():
        raise ValueError(f"You have notebooks/{own.name} already. To start again, rename it.")
    if not (root / outline.FILE).exists():
        storage.write(root / outline.FILE, f'title = "{outline.TITLE}"\n')
    storage.write(root / _ORIGINALS / ours.name, ours.read_bytes())
    storage.write(own, ours.read_bytes())
    console.say(f"Edit notebooks/{own.name}. It now takes the place of ours.")


def changed(root: Path) -> dict[str, list[str]]:
    """The lines of a diff for each replaced notebook whose text or code we have changed."""
    found = {}
    for own in sorted(root.glob("notebooks/*.ipynb")):
        ours, original = outline.our_notebook(own.stem), root / _ORIGINALS / own.name
        if not ours.exists():
            continue
        if not original.exists():
            storage.write(original, ours.read_bytes())
            console.say(
                f"Nothing says which version notebooks/{own.name} began as, so our changes to it "
                "are counted from today."
            )
        if diff := list(difflib.unified_diff(_lines(original), _lines(ours), n=1, lineterm="")):
            found[own.stem] = ["" if line.startswith("@@") else line for line in diff[2:]]
    return found


def show_changes(root: Path, done: list[str]) -> None:
    """Print our changes, after forgetting those to the notebooks that are ``done``."""
    if not (root / outline.FILE).is_file():
        raise ValueError(f"There is no {outline.FILE} here. Run this in your course's folder.")
    for ours in list(map(_ours, done)):
        storage.write(root / _ORIGINALS / ours.name, ours.read_bytes())
    found = changed(root)
    for name, lines in found.items():
        for line in (f"{name} has changed on our side (- was, + is now):", *lines, ""):
            console.say(line)
    console.say(
        f"Your notebooks are untouched and still work. Copy in what you want, and then run "
        f"course-eval changes --done {','.join(found)}"
        if found
        else "No notebook that you replaced has changed on our side."
    )
