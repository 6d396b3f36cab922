"""Starts the real JupyterLab on loopback, and drives it in Chromium."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, Page, expect, sync_playwright

PATIENCE = 300_000  # milliseconds; a busy machine is not a failure
expect.set_options(timeout=PATIENCE)
# Draw every cell, so that a test can reach outputs that are off the screen.
SETTINGS = {
    "notebook-extension/tracker": '{"windowingMode": "none"}',
    "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
    "apputils-extension/themes": '{"adaptive-theme": true}',
}
# anywidget's limit for loading a widget passes at once, as it can on a slow machine.
TOO_SLOW = """() => {
  const timeout = AbortSignal.timeout;
  const passed = {addEventListener: (_, listener) => listener()};
  AbortSignal.timeout = ms => ms === 2000 ? passed : timeout.call(AbortSignal, ms);
}"""


def chromium() -> str | None:
    names = [os.environ.get("COURSE_EVAL_CHROMIUM", ""), "chromium", "chromium-browser"]
    return next(filter(None, map(shutil.which, names)), None)


@dataclass(frozen=True)
class Lab:
    browser: Browser
    address: str
    token: str
    folder: Path
    server: "subprocess.Popen[bytes]"

    def stop_server(self) -> None:
        self.server.terminate()
        self.server.wait(60)

    def write(self, notebook: str, *sources: str) -> str:
        """Put a notebook with these code cells in the student's folder."""
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / notebook
        )
        return notebook

    @contextmanager
    def open(
        self, notebook: str = "", *, dark: bool = False, width: int = 1280, height: int = 900
    ) -> Iterator[Page]:
        """A notebook, or with no name whatever `course-eval lab` starts at."""
        context = self.browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            has_touch=width < 1000,
        )
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        path = f"lab/workspaces/w{secrets.token_hex(4)}/tree/{notebook}" if notebook else ""
        try:
            page.goto(f"{self.address}/{path}?token={self.token}")
            page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell").first.wait_for()
            wait_until_idle(page)
            yield page
        finally:
            sessions, query = f"{self.address}/api/sessions", {"token": self.token}
            page.close()
            if self.server.poll() is None:
                for session in context.request.get(sessions, params=dict(query)).json():
                    context.request.delete(f"{sessions}/{session['id']}", params=dict(query))
            context.close()


def wait_until_idle(page: Page) -> None:
    page.wait_for_function(
        """() => {
          const session = window.jupyterapp?.shell.currentWidget?.sessionContext;
          return session?.isReady && session.kernelDisplayStatus === "idle";
        }"""
    )


def command(page: Page, name: str) -> None:
    page.evaluate("name => jupyterapp.commands.execute(name).then(() => {})", name)


def run_all(page: Page) -> None:
    """Run → Run All Cells. The command's promise settles when the last cell has finished."""
    command(page, "notebook:run-all-cells")
    wait_until_idle(page)


def retype(page: Page, old: str, new: str) -> None:
    """Change the first code cell that holds ``old``. It takes the focus, as in typing."""
    page.evaluate(
        """([old, typed]) => {
          const notebook = jupyterapp.shell.currentWidget.content;
          notebook.activeCellIndex = notebook.widgets.findIndex(
            ({model}) => model.type === "code" && model.sharedModel.getSource().includes(old));
          notebook.activeCell.node.focus();
          const cell = notebook.activeCell.model.sharedModel;
          cell.setSource(cell.getSource().replace(old, typed));
        }""",
        [old, new],
    )


def restart_kernel(page: Page) -> None:
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")


@contextmanager
def running(scratch: Path, *, progress: bool = False) -> Iterator[Lab]:
    """`course-eval lab`, with its own settings and its own copy of the lessons."""
    for name, text in SETTINGS.items():
        file = scratch / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    places = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "IPYTHONDIR": "ipython",
    }
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    token, folder = secrets.token_hex(16), scratch / "course"
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        *("--port-retries=0", f"--IdentityProvider.token={token}"),
        *("--LabApp.extension_manager=readonly", "--LabApp.expose_app_in_browser=True"),
    ]
    program = shutil.which("course-eval", path=str(Path(sys.executable).parent)) or "course-eval"
    environment = os.environ | {name: str(scratch / place) for name, place in places.items()}
    environment["COURSE_EVAL_PROGRESS"] = "on" if progress else "off"
    with (scratch / "server.log").open("wb") as log:
        command = [program, "lab", str(folder), "--", *options]
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        _wait_for(port, server, scratch / "server.log")
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium(), args=["--disable-gpu"])
            yield Lab(browser, f"http://127.0.0.1:{port}", token, folder, server)
            browser.close()
    finally:
        server.terminate()
        server.wait(60)


def _wait_for(port: int, server: "subprocess.Popen[bytes]", log: Path) -> None:
    deadline = time.monotonic() + PATIENCE / 1000
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as connection:
            if connection.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8')}")
