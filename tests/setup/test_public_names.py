"""Every public name is in the manual, and has an example, which pytest runs as a doctest."""

import doctest
import inspect
import re
from pathlib import Path

import pytest

import course_eval as ce

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "interface.md").read_text(encoding="utf-8")


def public(module, prefix=""):
    for name in module.__all__:
        value = getattr(module, name)
        yield from (
            public(value, f"{name}.") if inspect.ismodule(value) else [(prefix + name, value)]
        )


NAMES = dict(public(ce))


def listed(manual):
    """The names that open a piece of code in the tables. `.b` after `a.c` in a row is `a.b`."""
    for row in re.findall(r"^\| `.*", manual, re.M):
        module = ""
        for code in re.findall(r"`([^`]*)`", row):
            name = re.match(r"[\w.]*", code)[0]
            if code.startswith(f"{name}="):  # an argument
                continue
            if "." in name[1:]:
                module = name.split(".")[0]
            yield from (name, name.split(".")[0], f"{module}.{name.lstrip('.')}")


def test_every_name_is_in_the_manuals_tables():
    assert set(NAMES) - set(listed(MANUAL)) == set()


def test_a_word_in_the_prose_or_among_the_arguments_is_not_a_listing():
    manual = (
        "`a` spans `b`\n| `split(data, folds=)`, `plots.bars()`, `.lines` | `x` kappa `holm=` |"
    )
    assert set(listed(manual)) & set(NAMES) == {"split", "plots.bars", "plots.lines"}


@pytest.mark.parametrize("name", [name for name, value in NAMES.items() if callable(value)])
def test_it_has_an_example(name):
    examples = [x for test in doctest.DocTestFinder().find(NAMES[name]) for x in test.examples]
    assert any(example.want and doctest.SKIP not in example.options for example in examples)


@pytest.mark.parametrize("page", ["README.md", "docs/interface.md"])
def test_the_manuals_examples_run(page):
    text = (ROOT / page).read_text(encoding="utf-8").replace("```", "")
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    )
    assert result.attempted > 0 and result.failed == 0
