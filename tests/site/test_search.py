"""The search finds a glossary's term first, and a result opens at its place."""

import re

import pytest

from course_eval.bundle import NOTEBOOKS
from course_tools.student_copy import read_lesson
from tests.site.visiting import go

pytestmark = pytest.mark.slow

SEARCH = """async queries => {
  const form = document.querySelector("form.search"), found = [];
  const status = document.querySelector("#found");
  for (const query of queries) {
    form.q.value = query;
    form.requestSubmit();
    while (status.textContent === "Searching…") await new Promise(done => setTimeout(done));
    found.push([...document.querySelectorAll("#results a")].map(x => x.getAttribute("href")));
  }
  return found;
}"""
IN_SIGHT = """() => {
  const target = document.querySelector(":target"), {left, top} = target.getBoundingClientRect();
  return target.contains(document.elementFromPoint(left + 20, top + 8));
}"""


def test_every_term_of_the_glossary_is_its_own_first_result(visitor):
    text = "\n".join(cell["source"] for cell in read_lesson(NOTEBOOKS / "glossary.ipynb")["cells"])
    terms = [term.partition(",")[0] for term in re.findall(r"^\| \*\*(.+?)\*\* \|", text, re.M)]
    assert len(terms) > 100
    with visitor.open("search.html") as page:
        firsts = [links[0] for links in page.evaluate(SEARCH, terms)]
        assert {link.partition("#")[0] for link in firsts} == {"glossary.html"}
        go(page, "glossary.html")
        rows = (
            "links => links.map(x => document.getElementById(x.split('#')[1]).cells[0].innerText)"
        )
        assert [row.partition(",")[0].strip() for row in page.evaluate(rows, firsts)] == terms


def test_a_term_is_found_as_people_type_it(visitor):
    anchors = {
        "TYPE 2 ERRORS": "type-ii-error",
        "t test": "t-test",
        "critical values": "critical-value",
        "mcnemar": "mcnemar-s-test",
        "McNemar’s test": "mcnemar-s-test",
        "fn": "false-negative",
        "α": "level-of-significance",
        "true positive rate": "sensitivity",
        "what is the p-value?": "p-value",
        "bonferr": "bonferroni-correction",
    }
    with visitor.open("search.html") as page:
        firsts = [links[0] for links in page.evaluate(SEARCH, list(anchors))]
        assert firsts == [f"glossary.html#term-{anchor}" for anchor in anchors.values()]
        assert page.evaluate(SEARCH, ["", "(*", "<img src=x> zebra"]) == [[], [], []]
        assert "“<img src=x> zebra”" in page.locator("#found").inner_text()


@pytest.mark.parametrize("how", [{"disk": True}, {"size": (390, 720)}], ids=["from disk", "phone"])
def test_each_result_opens_where_its_phrase_is(visitor, how):
    with visitor.open("search.html?q=Type+II+error", **how) as page:
        page.locator("#results a").first.wait_for()
        links = page.locator("#results a").evaluate_all("all => all.map(x => x.href)")
        assert not all("glossary.html#" in link for link in links[:5])
        for link in links[:5]:
            go(page, "search.html")
            go(page, link)
            page.wait_for_function(IN_SIGHT)
            assert "Type II error" in page.locator(":target").inner_text(), link


def test_the_sidebar_searches(visitor):
    with visitor.open("index.html") as page:
        page.get_by_placeholder("Search").fill("t-test")
        page.keyboard.press("Enter")
        page.get_by_role("link", name="Glossary › t-test").wait_for()
        assert (
            "11 · " in page.locator("#results a").filter(has_not_text="Glossary").first.inner_text()
        )
