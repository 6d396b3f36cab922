"""The pages that no notebook makes: the front page, the lecture hall's, and those to look up."""

from itertools import groupby

from course_eval.bundle import DATA
from course_eval.exercises import outline
from course_eval.exercises.outline import Course
from course_tools.install_cell import Package
from course_tools.own_notebook import our_file, placed
from course_tools.site import links, myst
from course_tools.site.page import Page

_PARTS = {
    "00_start_here": "Choosing a score",
    "09_z_tables": "Is the difference real?",
    "15_roc_and_calibration": "Further topics",
    "cases": "Practice",
    "lab_a": "The course in two labs",
    "glossary": "To look things up",
}
"""Each part of our whole course, by its first notebook."""
_LECTURES = {
    "a": (
        "Lecture A",
        "Evaluation of Statistical Corpus-Based Approaches",
        "01 02 03 04 08 09 10 11",
    ),
    "b": ("Lecture B", "Classification – Evaluation", "01 02 04 05 06 07"),
}
"""The lessons that teach each lecture's topics, in the order of its slides."""
RESERVED = ("index", "notebooks", "sliders", "data", "search")
"""The names of the pages that every site has."""
_NOTICE = "word_ratings_licence.txt"
_HIDDEN = "---\norphan: true\nnosearch: true\n{}---\n\n"


def _is_whole(course: Course) -> bool:
    """Whether it has all our notebooks in our order, so that our parts and lectures fit it."""
    return list(course.notebooks) == outline.our_notebooks()


def _parts(course: Course, pages: list[Page]) -> dict[str, list[Page]]:
    """The pages under their headings. An instructor's own choice or order is a single part."""
    if not _is_whole(course):
        return {"The course": pages}
    part, parts = "", {}
    for name in course.notebooks:
        parts[name] = part = _PARTS.get(name, part)
    return {part: list(group) for part, group in groupby(pages, lambda page: parts[page.name])}


def _toctree(caption: str, names: list[str]) -> str:
    return myst.fenced(f"{{toctree}}\n:hidden:\n:caption: {caption}\n", "\n".join(names))


def _front(course: Course, pages: list[Page]) -> str:
    parts = _parts(course, pages)
    # The widest set of sliders shows best what the course is like.
    sliders = [(page, drawn) for page in pages for drawn in page.sliders]
    sample = max(sliders, key=lambda pair: len(pair[1].controls), default=None)
    blocks = [
        f"---\nhide-toc: true\n---\n\n# {myst.literal(course.title)}",
        myst.block("front", first=pages[0], sample=sample),
    ]
    for name, group in parts.items():
        blocks += [f"## {name}", myst.block("cards", pages=group)]
    blocks += [_toctree(name, [page.name for page in group]) for name, group in parts.items()]
    return "\n\n".join([*blocks, _toctree("This site", ["notebooks", "sliders", "data"])])


def _orders(course: Course, pages: list[Page]) -> dict[str, tuple[str, str, list[Page]]]:
    """For each lecture, its name, its title and its pages. Then each lab, and the rest."""
    if not _is_whole(course):
        return {"course": ("The course", "", pages)}
    chosen = {
        key: (name, title, [page for n in lessons.split() for page in pages if page.name[:2] == n])
        for key, (name, title, lessons) in _LECTURES.items()
    }
    chosen |= {p.name: (p.title, "", [p]) for p in pages if p.name.startswith("lab_")}
    taught = {page.name for *_, group in chosen.values() for page in group}
    rest = [page for page in pages if page.name not in taught]
    return chosen | {"more": ("Beyond the lectures", "", rest)}


def _hall(course: Course, pages: list[Page]) -> dict[str, str]:
    """The list of sliders, and a page for each."""
    found, names = {}, {}
    listing = ["# Sliders for the lecture hall", myst.block("hall_keys")]
    for key, (name, title, group) in _orders(course, pages).items():
        sliders = [(page, drawn) for page in group for drawn in page.sliders]
        names[key] = (name, [drawn.name for _, drawn in sliders])
        if sliders:
            cards = myst.block("hall_list", key=key, title=title, sliders=sliders)
            listing += [f"## {myst.literal(name)}", cards]
    for page in pages:
        for drawn in page.sliders:
            own = {key: order for key, order in names.items() if drawn.name in order[1]}
            hall = myst.block("hall", page=page, drawn=drawn, orders=own)
            head, title = _HIDDEN.format("template: hall.html\n"), myst.literal(drawn.title)
            found[drawn.name] = f"{head}# {title}\n\n{hall}"
    return found | {"sliders": "\n\n".join(listing)}


def _reading(file: str) -> str:
    """The page of a module or a guide that a lesson links to."""
    text = our_file(file).read_text(encoding="utf-8")
    if file.endswith(".md"):
        title, _, rest = links.on_page(text, {}, []).partition("\n")
        lead = "*This guide is for [the notebooks](notebooks.html).*"
        return _HIDDEN.format("") + f"{title}\n\n{lead}\n{rest}"
    return _HIDDEN.format("hide-toc: true\n") + f"# `{file}`\n\n{myst.fenced('python', text)}"


def _data() -> str:
    """The sources and terms of the data, with the one licence that has to go with them."""
    about = (DATA / "README.md").read_text(encoding="utf-8").partition("\n## Rebuilding")[0]
    about = about.partition("\n")[2].replace(f"({_NOTICE})", "(#the-notice)")
    notice = myst.fenced("text", (DATA / _NOTICE).read_text(encoding="utf-8"))
    return myst.part("data.md", about=about, notice=notice)


def sources(course: Course, pages: list[Page], package: Package | None) -> dict[str, str]:
    """The source of every page, by its name."""
    files, handout = list(map(placed, course.practice)), course.source and outline.HANDOUT
    running = myst.part("notebooks.md", package=package, practice=files, handout=handout)
    found = {"index": _front(course, pages), "notebooks": running, "data": _data()}
    found |= _hall(course, pages)
    found |= {links.reading_page(x): _reading(x) for page in pages for x in page.reading}
    return found | {page.name: page.source for page in pages}
