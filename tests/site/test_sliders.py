"""The sliders show what the view draws, on the page and in the lecture hall."""

import math
import random
import re
from contextlib import suppress

import nbformat
import pytest

import course_eval as ce
from course_eval.bundle import NOTEBOOKS
from tests.site.visiting import go, press

pytestmark = pytest.mark.slow

SHOWN = """box => ({
  readouts: [...box.querySelectorAll(".readout")].map(x => x.textContent.replace("−", "-")),
  description: box.querySelector(".description").textContent,
  working: [...box.querySelectorAll(".working > span")].map(x => x.textContent.slice(0, -1)),
})"""
MOVE = """(box, places) => box.querySelectorAll("input").forEach((input, i) => {
  input.value = places[i];
  input.dispatchEvent(new Event("input", {bubbles: true}));
})"""
FITS = """parts => parts.every(x => {
  const {top, bottom, left, right} = x.getBoundingClientRect();
  return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
})"""


def views_of(lesson):
    """Found by running the lesson as a plain program, with none of the site's code."""
    found, names, explore = [], {"display": lambda *_: None}, ce.explore
    cells = nbformat.read(lesson, as_version=4).cells
    last = max((at for at, cell in enumerate(cells) if "explore(" in cell.source), default=-1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ce, "explore", lambda *a, **k: found.append(explore(*a, **k).view))
        for cell in cells[: last + 1]:
            tags = cell.metadata.get("tags", [])
            if cell.cell_type == "code" and "solution" not in tags:
                with suppress(Exception if "raises-exception" in tags else ()):
                    exec(cell.source, names)
    return found


def assert_shows(box, view):
    """The picture is the view's own, for the values that stand beside the sliders."""
    shown = box.evaluate(SHOWN)
    values = {
        s.name: next(x for x in s.values if s.format.format(x).replace("−", "-") == readout)
        for s, readout in zip(view.sliders, shown["readouts"], strict=True)
    }
    scene = view.draw(**values)
    assert (shown["description"], shown["working"]) == (scene.description, list(scene.working))


@pytest.mark.filterwarnings("ignore")
def test_every_slider_shows_what_its_view_draws(visitor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dice, tried = random.Random(0), 0
    for lesson in sorted(NOTEBOOKS.glob("*.ipynb")):
        with visitor.open(f"{lesson.stem}.html", disk=True) as page:
            for box, view in zip(page.locator("div.sliders").all(), views_of(lesson), strict=True):
                assert_shows(box, view)
                handles = box.get_by_role("slider").all()
                for handle in handles:
                    handle.focus()
                    for key in ("Home", "End", "ArrowLeft"):
                        press(page, box.get_attribute("id"), key)
                        assert_shows(box, view)
                stops = [int(handle.get_attribute("max")) + 1 for handle in handles]
                box.evaluate("box => box.sliders.loadAll()")
                page.wait_for_function(
                    "([box, all]) => box.sliders.pictures.size === all",
                    arg=[box.element_handle(), math.prod(stops)],
                )
                for _ in range(20):
                    box.evaluate(MOVE, list(map(dice.randrange, stops)))
                    assert_shows(box, view)
                tried += 1
    assert tried == len(list(visitor.folder.glob("*-slider-*.html"))) > 0


def test_a_phone_steps_a_slider_with_its_buttons_and_resets_it(visitor):
    with visitor.open("09_z_tables.html", size=(390, 844)) as page:
        box = page.locator("div.sliders").first
        start = box.evaluate(SHOWN)
        box.get_by_role("button", name="Raise").first.tap()
        box.locator(".picture:not(.waiting)").wait_for()
        assert box.evaluate(SHOWN)["description"] != start["description"]
        box.get_by_role("button", name="Reset").tap()
        assert box.evaluate(SHOWN) == start


def test_on_a_phone_the_sliders_share_the_screen_with_their_scores_and_each_panel(visitor):
    in_sight = """box => {
      const clear = part => {
        const {left, right, top, bottom} = part.getBoundingClientRect();
        const hit = y => part.contains(document.elementFromPoint((left + right) / 2, y));
        return hit(top + 2) && hit(bottom - 2);
      };
      const controls = box.querySelector(".controls");
      const show = (part, block) => part.scrollIntoView({block, behavior: "instant"});
      show(box, "start");
      const scores = [controls, ...box.querySelectorAll(".description, .working")].every(clear);
      const panels = [...box.querySelectorAll(".panels > svg")].filter(x => x.clientHeight);
      return scores && panels.every(panel => (show(panel, "end"), clear(panel) && clear(controls)));
    }"""
    with visitor.open("index.html", size=(390, 720)) as page:
        for name in {path.name.partition("-")[0] for path in visitor.folder.glob("*-slider-*")}:
            go(page, f"{name}.html")
            for box in page.locator("div.sliders").all():
                assert box.evaluate(in_sight), box.get_attribute("id")


def test_a_view_that_two_pages_show_is_drawn_once(site):
    def packs(page):
        html = (site / f"{page}.html").read_text(encoding="utf-8")
        return set(re.findall(r'data-packs="([^"]+)"', html))

    lessons = set().union(*(packs(path.stem) for path in NOTEBOOKS.glob("[0-9]*.ipynb")))
    assert set() < packs("lab_a") | packs("lab_b") <= lessons


def test_pictures_that_fail_to_load_are_said_so_and_tried_again(visitor):
    pictures = re.compile(r"/data/[0-9a-f]{24}\.")
    with visitor.open("index.html") as page:
        page.route(pictures, lambda route: route.abort())
        go(page, "00_start_here.html")
        page.get_by_role("slider").press("End")
        page.get_by_text("The pictures did not load").wait_for()
        page.unroute(pictures)
        press(page, "00_start_here-slider-1", "ArrowLeft")
        assert page.locator(".notice").inner_text() == ""
    visitor.faults.clear()


def test_the_hall_is_driven_by_the_keys_alone(visitor):
    first, second = "09_z_tables-slider-1", "09_z_tables-slider-2"
    with visitor.open(f"{first}.html?lecture=a", disk=True) as page:

        def places():
            return [int(handle.input_value()) for handle in page.get_by_role("slider").all()]

        start = places()
        for key in ("ArrowRight", "Shift+ArrowLeft", "ArrowDown", "ArrowRight"):
            press(page, first, key)
        assert places() == [start[0] - 9, start[1] + 1, *start[2:]]
        press(page, first, "r")
        assert places() == start
        page.keyboard.press("PageDown")
        page.wait_for_url(f"**/{second}.html?lecture=a")
        page.keyboard.press("f")
        page.wait_for_function("document.fullscreenElement")
        page.keyboard.press("PageUp")
        page.frame_locator("iframe").locator(f"[id='{first}'] .chosen").wait_for()
        assert page.evaluate("!!document.fullscreenElement")


@pytest.mark.parametrize("disk", [True, False])
def test_the_hall_says_where_it_is_and_keeps_the_sliders_places(visitor, disk):
    first, second = "09_z_tables-slider-1", "09_z_tables-slider-2"

    def shown(where, name):
        box = where.locator(f"[id='{name}']:has(.chosen)")
        box.locator(".picture:not(.waiting)").wait_for()
        return box.evaluate(SHOWN)

    with visitor.open("sliders.html", disk=disk) as page:
        listed = page.locator("#lecture-a .thumbnails a").evaluate_all(
            "all => all.map(x => x.href)"
        )
        go(page, listed[-1])
        assert page.locator(".place").inner_text() == f"Lecture A: {len(listed)} of {len(listed)}"
        named = set(page.locator(".keys kbd").all_inner_texts())

        go(page, "09_z_tables.html")
        box = page.locator("div.sliders").first
        box.get_by_role("slider").first.focus()
        press(page, first, "Home")
        left = box.evaluate(SHOWN)
        box.get_by_role("link", name="Full screen").click()
        assert shown(page, first) == left

        page.keyboard.press("f")
        page.wait_for_function("document.fullscreenElement")
        page.keyboard.press("PageDown")
        frame = page.frame_locator("iframe")
        start = shown(frame, second)
        frame.get_by_role("slider").first.press("ArrowRight")
        moved = shown(frame, second)
        page.keyboard.press("f")
        page.wait_for_url(f"**/{second}.html?lecture=a")
        assert shown(page, second) == moved != start
        page.keyboard.press("PageUp")
        assert shown(page, first) == left

        go(page, "sliders.html")
        assert named == set(page.locator("table.keys kbd").all_inner_texts())


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_each_listed_hall_view_fits_a_projector(visitor, size):
    with visitor.open("sliders.html", size=size) as page:
        links = page.locator(".thumbnails a").evaluate_all("all => all.map(x => x.pathname)")
        names = {link.rpartition("/")[2] for link in links}
        assert names == {path.name for path in visitor.folder.glob("*-slider-*.html")}
        for name in sorted(names):
            go(page, name)
            parts = page.locator("nav, .panels, .description, .control, .keys")
            assert parts.evaluate_all(FITS), name
            tracks = [x.bounding_box()["width"] for x in page.get_by_role("slider").all()]
            assert min(tracks) > size[0] / 10, name
            assert page.locator(".panels").bounding_box()["height"] > size[1] * 0.35, name
