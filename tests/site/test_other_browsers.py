"""A lesson, the search and a review, worked in the engines that Chromium's tests leave out."""

import re
import shutil

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.jupyterlab import PATIENCE
from tests.site import other_browsers
from tests.site.visiting import serving

pytestmark = pytest.mark.slow

# Debian has no geckodriver, so Firefox joins in only where someone has installed one.
BROWSERS = ["webkit", *(["firefox"] if shutil.which("geckodriver") else [])]
# The editor indents by itself, as it is typed.
BODY = """picked = [g for g, p in zip(gold, predicted) if p == positive]
return picked.count(positive) / len(picked) if picked else float('nan')"""


class Student:
    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def open(self, page):
        self.driver.get(f"{self.address}/{page}")
        self.until("document.fonts.status == 'loaded'")
        self.until("!document.querySelector('.exercise :disabled')")

    def until(self, script):
        wait = WebDriverWait(self.driver, PATIENCE / 1000, poll_frequency=0.1)
        return wait.until(lambda driver: driver.execute_script(f"return {script}"), script)

    def find(self, selector):
        found = self.until(f"document.querySelector({selector!r})")
        scroll = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
        self.driver.execute_script(scroll, found)
        return found

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()


@pytest.fixture(scope="module", params=BROWSERS)
def student(request, site, tmp_path_factory):
    if request.param == "webkit" and not all(map(shutil.which, ["WebKitWebDriver", "Xvfb"])):
        pytest.skip("needs WebKitWebDriver and Xvfb")
    browser = getattr(other_browsers, request.param)(tmp_path_factory.mktemp("home"))
    with serving(site) as address, browser as driver:
        driver.set_window_size(1366, 900)
        yield Student(driver, address)


def test_a_slider_moves_in_a_lesson_and_keeps_its_place_in_the_hall(student):
    student.open("02_confusion_matrix.html")
    student.find("input[name=tp]").send_keys(Keys.HOME)
    for page in ("article", ".hall"):
        student.until(
            f"document.querySelector('{page} .sliders .picture').dataset.position?.[0] == '0'"
        )
        assert "The precision is 0.000" in student.find(".picture .description").text
        assert student.find(".sliders .panels svg").size["height"] > 150
        student.find(".enlarge" if page == "article" else "nav .reset").click()
        student.until("document.querySelector('.hall .chosen')")
    student.until("!document.querySelector('.description').textContent.includes('0.000')")


def test_a_fraction_is_typeset(student):
    student.open("glossary.html")
    above, below = (student.find(f"mfrac > :{which}-child").rect for which in ("first", "last"))
    assert below["y"] - above["y"] > above["height"] / 2 > 0


def test_a_search_opens_at_the_term(student):
    student.open("index.html")
    student.find(".sidebar-search").send_keys("type II errors", Keys.ENTER)
    student.find("#results a").click()
    assert student.until("document.querySelector('tr:target')").text.startswith("Type II error")
    student.until(
        "Math.abs(document.querySelector(':target').getBoundingClientRect().y - 400) < 400"
    )


def test_a_function_is_typed_and_checked(student):
    student.open("02_confusion_matrix.html")
    form = "#exercise-write-precision"
    student.find(f"{form} textarea").click()
    for body, status in (("while True: pass", "mistake"), (BODY, "right")):
        student.find(f"{form} .cm-content").click()
        ActionChains(student.driver).key_down(Keys.CONTROL).send_keys("a").key_up(
            Keys.CONTROL
        ).perform()
        code = f"def my_precision(gold, predicted, positive):\n{body}"
        student.type(code.replace("\n", Keys.ENTER))
        student.find(f"{form} .primary").click()
        verdict = student.find(f"{form} .verdict:not(:empty, [data-status=waiting])")
        assert verdict.get_attribute("data-status") == status, verdict.text


def test_a_number_is_checked_remembered_and_asked_again_in_a_review(student):
    student.open("02_confusion_matrix.html")
    form = "#exercise-search-precision"
    _, returned, wrong, _ = map(
        int, re.findall(r"\d[\d,]*", student.find(f"{form} .question").text.replace(",", ""))
    )
    for answer, status in ((wrong, "mistake"), (returned - wrong, "right")):
        student.find(f"{form} input").clear()
        student.find(f"{form} input").send_keys(f"{answer} / {returned}", Keys.ENTER)
        student.find(f"{form} .verdict[data-status={status}]")
    student.open("index.html")
    assert "solved" in student.find(".cards a[href^='02']").text

    student.open("review.html")
    student.find("[name=more]:not([hidden])").click()
    student.find("[name=unknown]:not([hidden])").click()
    assert "Missed" in student.find("form.review .help > div").text
