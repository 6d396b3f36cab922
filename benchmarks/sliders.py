"""Key press to new picture in Chromium, for every slider, beside `interact` with a new figure."""

import statistics
import tempfile
from pathlib import Path
from typing import Any

import ipywidgets
from playwright.sync_api import Locator, expect

import course_eval as ce
from course_eval.plots import png
from course_eval.widgets.explorer import names
from course_eval.widgets.view import Slider, View
from tests.browser.jupyterlab import retype, run_all, running

TARGET = 5
STEPS = 3

# Resolves with the time from the next key press until the frame after a new picture is in the page.
STOPWATCH = """output => {
  const picture = () =>
    output.querySelector("[data-position]")?.dataset.position ?? output.querySelector("img");
  const old = picture();
  let pressed;
  const start = event => pressed = event.timeStamp;
  document.addEventListener("keydown", start, {capture: true, once: true});
  window.lap = new Promise((resolve, reject) => {
    setTimeout(reject, 60_000, new Error("The key brought no new picture within a minute."));
    const observer = new MutationObserver(async () => {
      const now = picture();
      if (!now || now === old) return;
      observer.disconnect();
      await now.decode?.();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    });
    observer.observe(output, {childList: true, subtree: true});
  });
}"""


def with_interact(name: str) -> None:
    """The same scene from the same sliders, in a new figure at ordinary resolution."""
    from matplotlib import pyplot

    view = ce.explore(name).view

    def show(**values: Any) -> None:
        figure = pyplot.figure(dpi=72)
        figure.add_axes((0, 0, 1, 1)).set_axis_off()  # IPython shows no figure that has no axes
        png.draw(view.draw(**values), figure)
        pyplot.show()

    controls = {
        s.name: ipywidgets.SelectionSlider(options=s.values, value=s.start) for s in view.sliders
    }
    ipywidgets.interact(show, **controls)


def keys_for(view: View, slider: Slider) -> list[str]:
    """Some steps towards the far end and back again, each of which changes the picture."""
    starts = {s.name: s.start for s in view.sliders}
    here = slider.values.index(slider.start)
    up = here < len(slider.values) / 2
    walk = list(slider.values[here :: 1 if up else -1])[: STEPS + 1]
    texts = [repr(view.draw(**starts | {slider.name: value})) for value in walk]
    steps = next((i for i in range(len(walk) - 1) if texts[i] == texts[i + 1]), len(walk) - 1)
    out, back = ("ArrowRight", "ArrowLeft") if up else ("ArrowLeft", "ArrowRight")
    return ([out] * steps + [back] * steps) * -(-STEPS // steps)


def median_time(output: Locator, row: int, keys: list[str]) -> float:
    handle, times = output.get_by_role("slider").nth(row), []
    handle.focus()
    for key in keys:
        output.page.wait_for_timeout(100)  # let the previous move's messages drain
        output.evaluate(STOPWATCH)
        output.page.keyboard.press(key)
        times.append(float(output.page.evaluate("window.lap")))
    return statistics.median(times)


def jump_time(output: Locator) -> float:
    """No picture is sent ahead for a jump, so it waits for the kernel, as a drag does."""
    at_home = output.get_by_role("slider").first.input_value() == "0"
    return median_time(output, 0, (["End", "Home"] if at_home else ["Home", "End"]) * 3)


def main() -> bool:
    ratios, jumps = [], []
    root = str(Path(__file__).resolve().parents[1])
    setup = f"import sys; sys.path.insert(0, {root!r})\nfrom benchmarks.sliders import *"
    shown = "name = None"
    sources = [f"{setup}\n{shown}", "ce.explore(name)", "with_interact(name)", "print(name)"]
    print(f"{'view':24}{'slider':14}{'ours':>8}{'interact':>11}{'ratio':>8}")
    with (
        tempfile.TemporaryDirectory() as scratch,
        running(Path(scratch)) as lab,
        lab.open(lab.write("sliders.ipynb", *sources), height=1600) as page,
    ):
        _, ours, theirs, last = page.locator(".jp-Cell-outputArea").all()
        for name in names():
            retype(page, shown, shown := f"name = {name!r}")
            run_all(page)
            expect(last).to_contain_text(name)
            theirs.locator("img").wait_for()
            view = ce.explore(name).view
            for row, slider in enumerate(view.sliders):
                keys = keys_for(view, slider)
                fast, slow = median_time(ours, row, keys), median_time(theirs, row, keys)
                ratios.append(slow / fast)
                times = f"{fast:5.0f} ms{slow:8.0f} ms{ratios[-1]:7.1f}×"
                print(f"{name:24}{slider.name:14}{times}", flush=True)
            jumps.append(jump_time(ours))
    print(
        f"{len(ratios)} sliders: {min(ratios):.1f}× to {max(ratios):.1f}×, "
        f"median {statistics.median(ratios):.1f}×; the target is {TARGET}× for each."
    )
    print(f"A jump from end to end takes {min(jumps):.0f} to {max(jumps):.0f} ms.")
    return min(ratios) >= TARGET
