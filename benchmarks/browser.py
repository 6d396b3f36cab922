"""How long a check of a function takes on the site, once Python has loaded."""

import statistics
import tempfile
from pathlib import Path

from course_eval.exercises import Function, registry
from course_tools.site.build import build
from tests.site.visiting import go, visiting

CHECK_SECONDS = 1

# From pressing Check until the verdict is on the page.
STOPWATCH = """async (form, code) => {
  form.querySelector("textarea").value = code;
  const start = performance.now();
  await form.exercise.check();
  return [(performance.now() - start) / 1000, form.querySelector(".verdict").dataset.status];
}"""
START = """async () => {
  const start = performance.now();
  await python.start();
  return (performance.now() - start) / 1000;
}"""


def measure(site: Path) -> bool:
    starts: list[float] = []
    times: list[float] = []
    print(f"{'':32}{'first':>10}{'right':>10}{'wrong':>10}")
    with visiting(site) as visitor, visitor.open("index.html") as page:
        for file in sorted(site.glob("[0-9]*.html")):
            if 'data-kind="function"' not in file.read_text(encoding="utf-8"):
                continue
            go(page, file.name)
            starts.append(page.evaluate(START))
            for form in page.locator("[data-kind=function]").all():
                name, version = str(form.get_attribute("data-key")).split(".")
                question = registry.versions(name)[int(version)]
                assert isinstance(question, Function)
                codes = [question.source, question.source, f"def {question.signature}: return -7"]
                seconds, said = zip(*(form.evaluate(STOPWATCH, x) for x in codes), strict=True)
                assert said[0] == said[1] == "right" != said[2], (name, said)
                print(f"{name:32}" + "".join(f"{x:8.2f} s" for x in seconds), flush=True)
                times += seconds
    size = sum(path.stat().st_size for path in (site / "python").iterdir()) / 1e6
    print(f"Python is {size:.1f} MB, and starts in a median of {statistics.median(starts):.1f} s.")
    print(
        f"The median check takes {statistics.median(times):.2f} s, and the slowest "
        f"{max(times):.2f} s; the limit is {CHECK_SECONDS} s."
    )
    return bool(max(times) < CHECK_SECONDS)


def main() -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch) / "site", report=lambda _: None)
        return measure(Path(scratch) / "site")
