"""A quiz of the bank's questions, read back from its files and compared with the checker."""

import random
import re
import shutil
from functools import cache
from itertools import count
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import sync_playwright
from pypdf import PdfReader
from scipy.stats import norm

from course_eval.exercises import ranges, registry
from course_eval.exercises.markup import markdown_html
from course_eval.exercises.observe import observe
from course_eval.exercises.question import fill
from course_eval.exercises.task import Task
from course_tools.assignments.selection import Request
from course_tools.quizzes.make import make_quiz
from tests import effort
from tests.browser.jupyterlab import chromium
from tests.quizzes import importers

pytestmark = pytest.mark.heavy
SECRET = "0123456789abcdef" * 2


def soup(html):
    return BeautifulSoup(html, "html.parser")


@cache
def html(markdown):
    return markdown_html(markdown).strip()


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    (root / "quizzes").mkdir()
    (root / "quizzes/secret.txt").write_text(SECRET, encoding="utf-8")
    lessons = list(registry.by_lesson())
    ids = list(dict.fromkeys(id for lesson in lessons for id in registry.catalogue(lesson)))
    variants = effort.share(usual=2, all=6)
    request = Request([str(n) for n in lessons], written=["Why?"], points=["2", f"{ids[0]}=0.5"])
    make_quiz(root, "exam", request, variants)
    folder = root / "quizzes/exam"
    papers, keys = (
        soup((folder / name).read_text(encoding="utf-8")).select("article")
        for name in ("papers.html", "key.html")
    )
    assert len(papers) == len(keys) == variants
    return SimpleNamespace(
        folder=folder,
        ids=ids,
        drawn={id: draws(id, variants) for id in ids},
        papers=papers,
        keys=keys,
        codes=[paper.header.b.text.removeprefix("Paper ") for paper in papers],
        moodle=importers.moodle(folder / "moodle.xml"),
        canvas=importers.canvas(folder / "canvas.zip"),
    )


def draws(id, variants):
    known, found = registry.versions(id), {}
    for n in count():
        variant = registry.variant(known, max(known), f"variant-{n}", f"{SECRET} exam")
        found.setdefault(variant.shown.prompt, (variant.question, variant))
        if len(found) == variants or variant.shown.kind == "function" or n == 100:
            return (list(found.values()) * variants)[:variants]


def online(made, kind):
    """Each variant as the checker, Moodle and Canvas have it."""
    found = []
    for pool, group in zip(made.moodle.values(), made.canvas.groups, strict=True):
        for in_moodle, in_canvas in zip(pool, group.questions, strict=True):
            assert in_moodle.name == in_canvas.name
            id, code = in_moodle.name.split()
            question, variant = made.drawn[id][made.codes.index(code)]
            if question.kind == kind:
                found.append((question, variant, in_moodle, in_canvas))
    assert len(found) > 20
    return found


def sections(made, articles):
    for position, article in enumerate(articles):
        for id, section in zip(made.ids, article.select("section"), strict=False):
            yield *made.drawn[id][position], section


def test_the_sites_mark_numbers_as_the_checker_does(made):
    rng, seen = random.Random(1), set()
    for question, variant, in_moodle, in_canvas in online(made, "number"):
        assert (in_moodle.kind, in_canvas.kind) == ("numerical", "numerical_question")
        verdicts, places = variant.verdicts, question.decimals
        near = [x for low, high, _ in verdicts[:-1] for x in (low, high, rng.uniform(low, high))]
        typed = {f"{x:.{places + more}f}" for x in near for more in (0, 1, 2, 5)}
        typed |= {f"{x:.{max(places - 1, 0)}f}" for x in near} | {"0", "-1", "987654321"}
        for text in typed:
            verdict = ranges.look_up(verdicts, float(text))
            match, where = importers.moodle_match(in_moodle, text), (in_moodle.name, text)
            assert match.fraction == verdict.correct, where
            if len(text.partition(".")[2]) <= 4:
                assert importers.canvas_accepts(in_canvas, text) == verdict.correct, where
            known = verdict is not verdicts[-1].feedback
            assert match.feedback == (html(verdict.message) if known else ""), where
            seen.add(verdict.status)
    assert seen == {"right", "mistake", "other-method", "wrong"}


def test_canvas_has_the_mistakes_in_its_general_feedback(made):
    for question, variant, _, in_canvas in online(made, "number"):
        listed = [
            float(x)
            for th in soup(in_canvas.general).select(".slips th")
            for x in th.text.split(",")
        ]
        unit = 10.0**-question.decimals
        for number in Task(variant).mistakes.values():
            if not importers.canvas_accepts(in_canvas, f"{number:.{question.decimals}f}"):
                assert any(abs(x - number) <= 0.501 * unit for x in listed), in_canvas.name


def test_the_sites_mark_options_as_the_checker_does(made):
    for _, variant, in_moodle, in_canvas in online(made, "choice"):
        assert (in_moodle.kind, in_canvas.kind) == ("multichoice", "multiple_choice_question")
        options = zip(variant.shown.options, in_moodle.answers, in_canvas.options, strict=True)
        for text, answer, option in options:
            verdict = variant.judge(observe(text, None))
            assert answer.text == option.text == html(text)
            assert answer.fraction == option.right == verdict.correct
            assert answer.feedback == option.reply == ("" if verdict else html(verdict.message))


def test_a_site_picks_one_variant_of_each_question_that_it_can_mark(made):
    ids = [id for id in made.ids if made.drawn[id][0][0].kind != "function"]
    assert [category.split()[1] for category in made.moodle] == ids
    points = [0.5] + [2] * (len(ids) - 1)
    assert [(group.pick, group.points) for group in made.canvas.groups] == [(1, x) for x in points]
    assert [pool[0].points for pool in made.moodle.values()] == points
    assert float(made.canvas.settings["points_possible"]) == sum(points)
    idents = [item.ident for group in made.canvas.groups for item in group.questions]
    assert len(idents) == len(set(idents))
    for question, variant, *on_sites in online(made, "number") + online(made, "choice"):
        for site in on_sites:
            assert soup(html(variant.body)).text in soup(site.text).text
            assert ("0.9750" in site.text) == (question.needs == "z-table")


def test_pictures_reach_the_papers_and_both_sites(made):
    texts = [item.text for group in made.canvas.groups for item in group.questions]
    sources = {image["src"] for text in texts for image in soup(text).select("img")}
    assert {f"%24IMS-CC-FILEBASE%24/{path}" for path in made.canvas.files} == sources != set()
    assert all(ElementTree.fromstring(x).tag.endswith("svg") for x in made.canvas.files.values())
    in_moodle = [soup(item.text) for pool in made.moodle.values() for item in pool]
    pictures = [
        {x["src"] for y in pages for x in y.select("img")} for pages in (made.papers, in_moodle)
    ]
    assert pictures[0] == pictures[1] and len(pictures[0]) == len(sources)


def test_papers_ask_the_questions_in_words_for_paper(made):
    for question, variant, section in sections(made, made.papers):
        assert soup(html(variant.body)).text in section.text
        assert not re.search(r"in quotes|\bcell below|answer ?=|notebook|\bhint", section.text)
        if question.kind == "choice":
            printed = [option.div.text for option in section.select(".option")]
            assert printed == [soup(html(text)).text for text in variant.shown.options]
        else:
            assert section.select(".room")
    assert all("Why?" in paper.select_one(".written").text for paper in made.papers)
    assert not any(paper.select("mark, .slips") for paper in made.papers)


def test_the_checker_agrees_with_every_line_of_the_key(made):
    assert [key.header.b.text for key in made.keys] == [f"Paper {code}" for code in made.codes]
    for question, variant, section in sections(made, made.keys):
        if question.kind == "function":
            assert f"def {question.answer.__name__}(" in section.text
            continue
        key, *others = section.mark.parent.text.removeprefix("Answer: ").split(" Also accept ")
        for right in [key, *(x for listed in others for x in listed.rstrip(".").split(", "))]:
            assert variant.judge(observe(right, None)).correct, question.id
        if question.kind == "number":
            assert len(key.partition(".")[2]) == question.decimals
        assert section.select(".slips th")
        names = {words: name for name, words in question.summaries.items()}
        if question.kind == "choice":  # an option's words may hold this variant's numbers
            names = {x.summary or fill(x.text, variant.inputs): x.name for x in question.options}
        for row in section.select(".slips tr"):
            for wrong in row.th.text.split(", "):
                assert not variant.judge(observe(wrong, None)).correct, question.id
            if row.td.text in names:
                exact = Task(variant).mistakes.get(names[row.td.text])
                if question.kind == "choice":
                    assert row.th.text == f"({exact})"
                elif exact is not None:
                    gaps = (abs(float(x) - exact) for x in row.th.text.split(", "))
                    assert min(gaps) <= 0.501 * 10.0**-question.decimals, question.id


def test_the_z_table_is_right(made):
    head, *rows = made.papers[0].select_one(".tables table").select("tr")
    columns = [float(th.text) for th in head.select("th")[1:]]
    assert (len(rows), len(columns)) == (35, 10)
    for row in rows:
        areas = [f"{norm.cdf(float(row.th.text) + column):.4f}" for column in columns]
        assert [td.text for td in row.select("td")] == areas


@pytest.mark.slow
@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_a_printed_paper_has_its_code_on_every_page_and_the_table_on_one(made, size, tmp_path):
    alone = shutil.copy(made.folder / f"papers/{made.codes[0]}.html", tmp_path / "alone.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 658, "height": 900})  # A4 within its margins
        page.goto(alone.as_uri())
        page.emulate_media(media="print")
        assert page.evaluate("document.documentElement.scrollWidth") <= 658
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        page.pdf(path=tmp_path / "paper.pdf", format=size)
    pages = [page.extract_text() for page in PdfReader(tmp_path / "paper.pdf").pages]
    assert all(made.codes[0] in text for text in pages)
    assert all(words in pages[-1] for words in ("The z-table", "0.5000", "0.9998", "1.960"))
