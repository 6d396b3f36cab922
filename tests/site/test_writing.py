"""A typed prediction and a student's own words stay on the page, by the notebook's rules."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from course_eval.exercises import prediction
from course_eval.exercises.standing import Guess
from tests.site.visiting import go

pytestmark = pytest.mark.slow

LESSON = "00_start_here.html"
FOLD = "details:has(.outcome) > summary"


@pytest.mark.parametrize(
    "steps",
    [("80", None), ("0.8", "<b>half</b>", None, "1"), (None,), (None, "60 per cent", "2")],
    ids=["a percentage", "changed in time, and too late", "none", "late"],
)
def test_a_prediction_is_shown_as_in_the_notebook(visitor, steps):
    """None opens the result."""
    guess, value = Guess(), 0.0625
    data = prediction.beside("x", guess, value).data
    with visitor.open(LESSON) as page:
        box, outcome = page.locator(".guess input").first, page.locator(".outcome").first
        outcome.evaluate(
            "(x, [result, percent]) => Object.assign(x.dataset, {result, percent})",
            [data["result"], data["percent"]],
        )
        assert outcome.is_hidden()
        for text in steps:
            if text is None:
                page.locator(FOLD).first.click()
                page.wait_for_function(
                    "x => records.get(`prediction:${x.dataset.name}`).shown",
                    arg=outcome.element_handle(),
                )
                guess.shown = True
            else:
                box.press("ControlOrMeta+a")
                box.press_sequentially(text)
                box.press("Enter")
                prediction.commit(guess, text)
        assert outcome.locator("p").all_inner_texts() == prediction.beside("x", guess, value).lines
        go(page, LESSON)
        assert (box.input_value(), box.is_editable()) == (guess.text, not guess.text)


def test_every_prediction_has_its_box_and_its_result(visitor):
    for notebook in visitor.folder.glob("notebooks/*.ipynb"):
        source = notebook.read_text(encoding="utf-8")
        html = (visitor.folder / f"{notebook.stem}.html").read_text(encoding="utf-8")
        boxes, tagged = html.count('<form class="guess'), source.count('     "prediction"')
        assert boxes == tagged == html.count('<div class="outcome'), notebook.name
        assert html.count('<div class="own-words') == source.count('"own-words"'), notebook.name


def test_own_words_stay_until_the_lesson_is_started_again(visitor):
    with visitor.open(LESSON) as page:
        words, box = page.get_by_label("Your two sentences"), page.locator(".guess input").first
        words.fill("One.\n</textarea> Two.")
        box.fill("3")
        page.locator(FOLD).first.click()
        assert Axe().run(page, ".guess, .outcome, .own-words").response["violations"] == []
        go(page, LESSON)
        assert words.input_value() == "One.\n</textarea> Two."
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Start this lesson again").click()
        go(page, LESSON)
        assert (words.input_value(), box.input_value(), box.is_editable()) == ("", "", True)


def test_a_browser_that_stores_nothing_says_so(visitor):
    with visitor.open("index.html") as page:
        note = page.locator(".own-words .unsaved")
        go(page, LESSON)
        assert note.is_hidden()
        page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
        page.get_by_label("Your two sentences").fill("Mine.")
        assert note.is_visible()
