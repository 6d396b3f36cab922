"""Sliders by mouse, touch and keyboard, in a small window, and with no kernel behind them."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.jupyterlab import TOO_SLOW, restart_kernel, retype, run_all

pytestmark = pytest.mark.slow

SOURCES = [
    "import course_eval as ce",
    'ce.explore("z-tails", z=2.12)',
    'ce.explore("four-counts")',
    'ce.exercises.Workbook(lesson=0, edition=2).get("first-score")',
    "ce.plots.bars({'ours': 0.8})",
]
SMALLEST_TEXT = """box => Math.min(...[...box.querySelectorAll("text")]
  .filter(text => text.getBoundingClientRect().width)
  .map(text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a || Infinity))"""
CORNER = """async image => {
  await image.decode();
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, 1, 1).data[0];
}"""


@pytest.fixture(scope="module")
def tablet(lab):
    """The file browser is open, as it is when the course starts, and the widgets load slowly."""
    with lab.open(lab.write("tablet.ipynb", *SOURCES), dark=True, width=768, height=1024) as page:
        expect(page.locator(".jp-FileBrowser")).to_be_visible()
        page.evaluate(TOO_SLOW)
        run_all(page)
        expect(page.locator(".course-eval-explorer")).to_have_count(2)
        yield page


def explorer(page, number=0):
    return page.locator(".course-eval-explorer").nth(number)


def test_tracks_and_labels_have_room_in_a_small_window(tablet):
    for box in (explorer(tablet, 0), explorer(tablet, 1)):
        assert min(x.bounding_box()["width"] for x in box.get_by_role("slider").all()) >= 200
        assert 9 <= box.evaluate(SMALLEST_TEXT) <= 14


@pytest.mark.parametrize("gesture", ["click", "tap"])
def test_the_keyboard_goes_on_from_a_click_or_a_touch_on_the_track(tablet, gesture):
    box = explorer(tablet)
    slider = box.get_by_role("slider").first
    tablet.locator(".jp-InputPrompt").first.click()
    x = {"click": 0.25, "tap": 0.75}[gesture] * slider.bounding_box()["width"]
    getattr(slider, gesture)(position={"x": x, "y": 15})
    z = float(slider.get_attribute("aria-valuetext").replace("−", "-"))
    assert (z < 0) == (gesture == "click")
    for key in ("ArrowRight", "ArrowUp", "ArrowRight", "ArrowLeft", "ArrowDown", "ArrowRight"):
        tablet.keyboard.press(key)
    expect(slider).to_be_focused()
    expect(box.locator(".caption")).to_contain_text(f"Here z = {z + 0.04:.2f},")


def test_a_finger_drags_a_slider(tablet):
    slider = explorer(tablet).get_by_role("slider").first
    slider.press("Home")
    slider.scroll_into_view_if_needed()
    track, touch = slider.bounding_box(), tablet.context.new_cdp_session(tablet)
    for kind, share in [("Start", 0.03), ("Move", 0.3), ("Move", 0.6), ("Move", 1), ("End", 1)]:
        point = {"x": track["x"] + share * track["width"], "y": track["y"] + 15}
        at = [] if kind == "End" else [point]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": at})
    expect(explorer(tablet).locator(".caption")).to_contain_text("Here z = 4.00,")


def test_quick_key_presses_and_a_typed_count_end_on_the_right_picture(tablet):
    box = explorer(tablet, 1)
    for name, key, times in [("(tp)", "Right", 30), ("(fp)", "Left", 9), ("(tp)", "Left", 7)]:
        box.get_by_role("slider", name=name).focus()
        for _ in range(times):
            tablet.keyboard.press(f"Arrow{key}")
    expect(box).to_contain_text("123 / (123 + 0) = 1.000")
    box.get_by_role("spinbutton", name="(fp)").fill("77")
    tablet.keyboard.press("Enter")
    expect(box).to_contain_text("123 / (123 + 77) = 0.615")
    expect(box.locator("[aria-live]")).to_contain_text("the system selects 200 and 168")


def test_saving_by_keyboard_works_from_a_slider(lab, tablet):
    retype(tablet, "0.8", "0.9")
    explorer(tablet).get_by_role("slider").first.press("ControlOrMeta+s")
    expect(tablet.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    assert "0.9" in nbformat.read(lab.folder / "tablet.ipynb", 4).cells[-1].source


def test_a_still_figure_is_dark_in_the_dark_theme(tablet):
    assert tablet.locator(".course-eval-figure .panels img:visible").evaluate(CORNER) < 50


def test_after_a_restart_no_old_verdict_stays_on_a_moved_slider(lab):
    with lab.open(lab.write("restart.ipynb", *SOURCES)) as page:
        run_all(page)
        box = explorer(page)
        caption, notice = box.locator(".caption"), box.get_by_role("status")
        expect(caption).to_contain_text("Here z = 2.12")
        restart_kernel(page)
        expect(notice).to_contain_text("The kernel has restarted")
        expect(page.locator(".course-eval-exercise")).to_contain_text("The kernel has restarted")

        slider = box.get_by_role("slider").first
        for _ in range(31):
            slider.press("ArrowLeft")
        expect(slider).to_have_attribute("aria-valuetext", "1.50")
        expect(notice).to_contain_text("Restart Kernel and Run All Cells")
        expect(caption).to_be_hidden()
        expect(box.locator("[data-position]")).to_have_css("opacity", "0.15")

        run_all(page)
        expect(slider).to_have_attribute("aria-valuetext", "2.12")
        for _ in range(31):
            slider.press("ArrowLeft")
        expect(caption).to_contain_text("z = 1.50, with p-value 0.1336: not significant")
        expect(notice).to_be_empty()
