"""Types code into a page, as a student does."""

from playwright.sync_api import Locator

_SETTLED = (
    ".verdict[data-status]:not([data-status=waiting], [data-status='']), .printed:not(:empty)"
)


def write(form: Locator, code: str) -> None:
    """Puts the code in the place of what the editor holds, which this opens if need be."""
    if not form.locator(".cm-content").count():
        form.locator("textarea").click()
    form.locator(".cm-content").press("ControlOrMeta+a")
    form.page.keyboard.insert_text(code)


def check(form: Locator, code: str) -> tuple[str | None, str]:
    """The status and the text of the verdict on the code."""
    write(form, code)
    form.page.keyboard.press("Shift+Enter")
    form.locator(_SETTLED).first.wait_for(state="attached")
    verdict = form.locator(".verdict")
    return verdict.get_attribute("data-status"), verdict.inner_text()
