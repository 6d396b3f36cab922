"""The site's build time and size, what a lesson loads, and how soon a slider's picture shows."""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Locator, Page

from course_eval.bundle import NOTEBOOKS
from course_tools.site.build import build
from tests.site.visiting import Visitor, visiting

BUILD_SECONDS, SITE_MB, LESSON_MB, FRAME_MS = 300, 60, 1, 1000 / 60

# Times a key press until the page has been laid out and painted with the new picture. The idle
# wait for the display's next frame is left out, since it is the same for a page that does nothing.
STOPWATCH = """box => {
  const picture = box.querySelector(".picture"), old = picture.dataset.position;
  let pressed;
  addEventListener("keydown", () => pressed = performance.now(), {capture: true, once: true});
  window.lap = new Promise(resolve => {
    const observer = new MutationObserver(() => {
      if (picture.dataset.position === old) return;
      observer.disconnect();
      const script = performance.now() - pressed;
      requestAnimationFrame(() => {
        const frame = performance.now();
        scheduler.postTask(
          () => resolve(script + performance.now() - frame), {priority: "user-blocking"});
      });
    });
    observer.observe(picture, {attributes: true});
  });
}"""


def megabytes_loaded(page: Page) -> float:
    """By a reader who scrolls to the end. The server compresses nothing."""
    for box in page.locator("div.sliders[data-early]").all():
        box.scroll_into_view_if_needed()
        page.wait_for_function("box => box.sliders.pictures.size", arg=box.element_handle())
    entries = "['navigation', 'resource'].flatMap(kind => performance.getEntriesByType(kind))"
    return float(sum(page.evaluate(f"{entries}.map(entry => entry.transferSize)"))) / 1e6


def median_time(box: Locator, keys: list[str]) -> float:
    """Over these keys on each slider in turn, from its lowest stop."""
    times = []
    for handle in box.get_by_role("slider").all():
        handle.press("Home")
        for key in keys:
            box.evaluate(STOPWATCH)
            box.page.keyboard.press(key)
            times.append(float(box.page.evaluate("window.lap")))
        box.get_by_role("button", name="Reset").click()
    return statistics.median(times)


def visit(visitor: Visitor, name: str) -> tuple[float, list[float], list[float]]:
    with visitor.open(f"{name}.html") as page:
        loaded, moves, jumps = megabytes_loaded(page), [], []
        print(f"{name:48}{loaded:5.2f} MB", flush=True)
        for box in page.locator("div.sliders").all():
            start = time.perf_counter()
            box.evaluate("box => box.sliders.loadAll()")
            unpacked = time.perf_counter() - start
            moves.append(median_time(box, ["ArrowRight", "ArrowLeft"] * 5))
            jumps.append(median_time(box, ["End", "Home"] * 5))
            times = f"{moves[-1]:7.1f} ms{jumps[-1]:7.1f} ms{unpacked:10.2f} s"
            print(f"  {box.get_attribute('id'):54}{times}", flush=True)
    return loaded, moves, jumps


def measure(site: Path) -> bool:
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) / 1e6
    print(f"{'':48}{'loaded':>8}{'move':>10}{'jump':>10}{'all loaded':>12}")
    with visiting(site) as visitor:
        pages = [visit(visitor, path.stem) for path in sorted(NOTEBOOKS.glob("*.ipynb"))]
    loaded = max(page[0] for page in pages)
    moves, jumps = [x for page in pages for x in page[1]], [x for page in pages for x in page[2]]
    print(f"The site is {size:.1f} MB; the limit is {SITE_MB} MB.")
    print(f"The heaviest lesson loads {loaded:.2f} MB; the limit is {LESSON_MB} MB.")
    for kind, times in (("move", moves), ("jump", jumps)):
        print(
            f"A view's median {kind} takes {min(times) / FRAME_MS:.2f} to "
            f"{max(times) / FRAME_MS:.2f} of a frame at 60 Hz; the limit is 1."
        )
    return size < SITE_MB and loaded < LESSON_MB and max(moves + jumps) < FRAME_MS


def main() -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        site, start = Path(scratch) / "site", time.perf_counter()
        build(site, report=lambda _: None)
        seconds = time.perf_counter() - start
        print(f"The build takes {seconds:.0f} s; the limit is {BUILD_SECONDS} s.", flush=True)
        return measure(site) and seconds < BUILD_SECONDS
