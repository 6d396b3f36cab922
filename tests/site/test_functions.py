"""Function exercises run on the page, with the notebook's verdicts, and the page outlives them."""

import json
import pickle
import random
import re
import sys
from html import unescape

import pytest
from axe_playwright_python.sync_playwright import Axe

from course_eval.exercises import Function, registry
from course_eval.exercises.observe import observe
from course_eval.exercises.task import Task
from course_tools.site import packs, runtime
from course_tools.site.exercises import draws
from tests.exercises import mutants
from tests.site.editing import check, write
from tests.site.visiting import go

pytestmark = pytest.mark.slow

LESSON, FORM = "05_f_beta.html", "#exercise-write-f-beta"
DEF = "def my_f_beta(p, r, beta):\n    "
RIGHT = DEF + "return (1 + beta**2) * p * r / (beta**2 * p + r) if p + r else 0"
EDITORS = """html => [...new DOMParser().parseFromString(html, "text/html")
  .querySelectorAll("[data-kind=function] textarea")]
  .map(area => [area.form.dataset.key, area.defaultValue, {...area.dataset}])"""
ASK = """async ([{judge, definitions}, codes]) => {
  const request = {judge: await unpack(judge), definitions: JSON.parse(definitions)};
  return Promise.all(codes.map(code => python.ask({...request, code})));
}"""
MUTANTS = 8


@pytest.fixture(scope="module")
def _started(_visitor):
    with _visitor.open(LESSON) as page:
        assert check(page.locator(FORM), RIGHT)[0] == "right"
        yield page


@pytest.fixture
def page(_started, visitor):
    """One page for several tests, since Python takes seconds to start."""
    return _started


def imports(function):
    """Statements for the names that the function's module took from Python itself or NumPy."""
    lines = []
    for name, value in function.__globals__.items():
        home = getattr(value, "__module__", None) or ""
        if isinstance(value, type(sys)) and value.__name__ in {*sys.stdlib_module_names, "numpy"}:
            lines.append(f"import {value.__name__} as {name}")
        elif home in sys.stdlib_module_names and getattr(value, "__name__", "") == name:
            lines.append(f"from {home} import {name}")
    return "\n".join(["from __future__ import annotations", *lines, ""])


def replaying(name, wrong, cases):
    """Code that does on each case what ``wrong`` does, which as a closure has no whole source."""
    results = []
    for case in pickle.loads(pickle.dumps(cases)):
        try:
            results.append(wrong(*case))
        except Exception as error:
            results.append(error)
    return (
        f"import pickle\nresults = iter(pickle.loads({pickle.dumps(results)!r}))\n"
        f"def {name}(*case):\n    result = next(results)\n"
        "    if isinstance(result, Exception):\n        raise result\n    return result"
    )


def in_notebook(task, code, seconds=2):
    exec(code, names := {})
    function, variant = names[task.answer.__name__], task.variant
    return variant.judge(observe(function, variant.shown.cases, seconds=seconds))


def words(html):
    return unescape(re.sub("<[^>]*>", " ", html)).split()


@pytest.mark.filterwarnings("ignore")
def test_page_and_notebook_agree_on_right_answers_mistakes_and_mutants(page, visitor):
    dice, editors = random.Random(0), {}
    for file in visitor.folder.glob("*.html"):
        if 'data-kind="function"' in (html := file.read_text(encoding="utf-8")):
            editors |= {key: rest for key, *rest in page.evaluate(EDITORS, html)}
    lessons = {int(path.name[:2]) for path in visitor.folder.glob("notebooks/[0-9]*")}
    assert editors.keys() >= {
        f"{name}.{version}"
        for lesson in lessons & set(registry.by_lesson())
        for name, version in registry.of_edition(lesson).items()
        if isinstance(registry.versions(name)[version], Function)
    }
    for key, (starter, data) in sorted(editors.items()):
        name, version = key.split(".")
        task = Task(draws(registry.versions(name)[int(version)])[0])
        right, cases = task.answer, task.variant.shown.cases
        # The solution, as the page shows it, needs only what the lesson has imported.
        (reply,) = page.evaluate(ASK, [data, [task.variant.question.source]])
        assert reply["status"] == "right", (key, reply)
        (reply,) = page.evaluate(ASK, [data, [starter]])
        assert reply["status"] in ("blank", "wrong", "mistake"), (key, reply)

        known = [replaying(right.__name__, x, cases) for x in (right, *task.mistakes.values())]
        for code, reply in zip(known, page.evaluate(ASK, [data, known]), strict=True):
            feedback = in_notebook(task, code)
            assert reply["status"] == feedback.status, (key, feedback)
            assert words(reply["html"]) == words(feedback._repr_html_()), key

        sources = sorted(mutants.mechanical(right))
        codes = [imports(right) + x for x in dice.sample(sources, min(MUTANTS, len(sources)))]
        verdicts = {code: in_notebook(task, code, seconds=0.2) for code in codes}
        codes = [code for code in codes if verdicts[code].mistake != "too-slow"]
        for code, reply in zip(codes, page.evaluate(ASK, [data, codes]), strict=True):
            feedback = verdicts[code]
            assert (reply["status"] == "right") == feedback.correct, code
            if "set(" not in code:  # a set's order differs from one Python to the next
                assert reply["status"] == feedback.status, code
                # The detail quotes errors, whose wording differs between versions of Python.
                shown = (html.split("<pre")[0] for html in (reply["html"], feedback._repr_html_()))
                assert words(next(shown)) == words(next(shown)), code


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ("while True: pass", "took too long"),
        (
            "while True:\n        try:\n            while p < 2: pass\n        except: pass",
            "too long",
        ),
        ("return bytearray(10**9)", "out of memory"),
        ("x = 'x' * 10**8\n    while True: x += x", "was stopped"),
        ("return sum(iter(int, 1))", "took too long"),  # one step, so the worker is replaced
        ("return my_f_beta(p, r, beta)", "RecursionError"),
        ("return input()", "nobody types"),
        ("import pandas", "use the notebook"),
        ("return ce.f_score(p)", "use the notebook"),
        ("return (1 +", "line 2"),
        ("return 1\nprint(nothing)", "on line 3"),
        ("return '<img src=x>'", "<img src=x>"),
        ("pass\ndel my_f_beta", "named my_f_beta"),
    ],
)
def test_what_goes_wrong_is_named_and_the_next_check_works(page, visitor, body, named):
    status, text = check(page.locator(FORM), DEF + body)
    assert status != "right" and named in text
    assert check(page.locator(FORM), RIGHT)[0] == "right"
    if "+=" in body:  # Python itself crashes, and says so on the console
        visitor.faults.clear()


def test_a_flood_of_prints_is_cut(page):
    form = page.locator(FORM)
    assert "took too long" in check(form, DEF + "while True: print('<b>', p)")[1]
    lines = form.locator(".printed").inner_text().splitlines()
    assert len(lines) == 11 and lines[0].startswith("<b>") and "not shown" in lines[-1]


def test_numpy_gives_the_notebooks_random_numbers(page):
    code = "import numpy as np\nprint(np.random.RandomState(7).randint(0, 100, 5).tolist())"
    check(page.locator(FORM), code)
    assert page.locator(f"{FORM} .printed").inner_text().strip() == "[47, 68, 25, 67, 83]"


def test_the_keyboard_passes_through_an_editor_and_indents_in_it(visitor):
    with visitor.open(LESSON) as page:
        form, fetched = page.locator(FORM), "performance.getEntriesByType('resource')"
        ours = f"{fetched}.map(x => x.name).filter(x => x.includes('/python/'))"
        code = "form => form.querySelector('textarea').value"
        page.route(
            "**/worker.js", lambda route: route.fulfill(body="", content_type="text/javascript")
        )
        starter = form.evaluate(code)
        form.scroll_into_view_if_needed()
        assert page.evaluate(ours) == []

        form.locator("textarea").focus()
        form.locator(".cm-focused").wait_for()
        page.keyboard.press("Tab")
        assert form.locator(":focus").inner_text() == "Check" and form.evaluate(code) == starter
        assert [name.rpartition("/")[2] for name in page.evaluate(ours)] == ["editor.js"]

        for key in (
            "Shift+Tab",
            "ControlOrMeta+a",
            *"if p:",
            "Enter",
            *"r/2",
            "Tab",
            "Escape",
            "Tab",
        ):
            page.keyboard.press(key)
        assert form.locator(":focus").inner_text() == "Check"
        assert form.evaluate(code) == "if p:\n        r/2"

        go(page, LESSON)
        assert form.evaluate(code) == "if p:\n        r/2"
        page.on("dialog", lambda dialog: dialog.accept())
        form.get_by_role("button", name="Reset the code").click()
        go(page, LESSON)
        assert form.evaluate(code) == starter


def test_a_lesson_on_a_phone_with_a_host_that_knows_few_file_types(visitor):
    def untyped(route):
        route.fulfill(response=route.fetch(), content_type="application/octet-stream")

    with visitor.open("12_paired_tests.html", size=(390, 720), dark=True) as page:
        page.context.route(re.compile(r"\.(wasm|mjs)$"), untyped)
        scratch, form = page.locator(".scratch").first, page.locator("[data-kind=function]").first
        check(scratch, "for k in (1, 2):\n    print(k)\nmath.comb(20, 3)")
        assert scratch.locator(".printed").inner_text().split() == ["1", "2", "1140"]

        name, version = form.get_attribute("data-key").split(".")
        write(form, registry.versions(name)[int(version)].source + "# 'a', 1")
        form.get_by_role("button", name="Check").tap()
        form.locator(".verdict[data-status=right]").wait_for()
        assert page.locator(".count").inner_text().startswith("1 of")
        assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            assert Axe().run(page, "[data-kind=function], .scratch").response["violations"] == []
        go(page, "12_paired_tests.html")
        assert form.get_attribute("data-state") == "solved"


@pytest.mark.parametrize("file", ["pyodide.asm.wasm", "python_stdlib.zip", "worker.js"])
def test_a_lost_connection_is_named(visitor, file):
    with visitor.open(LESSON) as page:
        page.context.route(f"**/{file}", lambda route: route.abort())
        assert "did not load" in check(page.locator(FORM), RIGHT)[1]
        assert page.locator(FORM).get_attribute("data-state") == "not yet answered"
    visitor.faults.clear()


@pytest.mark.parametrize(("disk", "why"), [(True, "from disk"), (False, "built without Python")])
def test_without_python_the_exercise_says_where_to_go(visitor, tmp_path, disk, why):
    unbuilt = tmp_path / packs.write(tmp_path, "python", None)
    with visitor.open("index.html", disk=disk) as page:
        if not disk:
            page.route("**/data/python.js", lambda route: route.fulfill(path=unbuilt))
        go(page, "12_paired_tests.html")
        for form in page.locator("[data-kind=function], .scratch").all():
            note = form.locator(".in-notebook:visible")
            assert why in note.inner_text() and note.get_by_role("link").count()
            assert not form.get_by_role("button", name=re.compile("Check|Run")).count()
        form = page.locator("[data-kind=function]").first
        form.get_by_role("button", name="Solution").click()
        assert "def " in form.locator(".help").inner_text()


@pytest.mark.parametrize(
    ("npm", "why"), [(None, "npm is not installed"), (sys.executable, "npm failed")]
)
def test_a_build_that_cannot_get_python_says_so_and_caches_nothing(tmp_path, monkeypatch, npm, why):
    (cache := tmp_path / "cache").mkdir()
    monkeypatch.setattr(runtime, "user_cache_path", lambda *_, **__: cache)
    monkeypatch.setattr(runtime.shutil, "which", lambda _: npm)
    assert why in runtime.write(tmp_path / "site")
    assert list(cache.iterdir()) == []
    assert not (tmp_path / "site" / "python").exists()


def test_the_licences_go_with_the_software(site):
    text = (site / "python" / "licences.txt").read_text(encoding="utf-8")
    pinned = json.loads((runtime._OURS / "package.json").read_bytes())["dependencies"]
    bundled = [name for name in pinned if name.startswith(("@codemirror", "@lezer"))]
    assert all(x in text for x in ["Mozilla Public License", "PYTHON SOFTWARE", *bundled])
    assert all(re.fullmatch(r"[\d.]+", version) for version in pinned.values())
