"""The marking page: its server, and one marker's sitting in a browser."""

import http.client
import json
import re
import subprocess
import sys
import threading
from contextlib import closing, contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from course_tools.grading.marking.desk import Desk
from course_tools.grading.marking.server import MarkingServer
from tests.browser.jupyterlab import chromium
from tests.grading.classroom import COMMAND, run, save_csv
from tests.grading.judged_class import JudgedClass, essay, picture

TRAP = "</pre><img src=x onerror='window.trapped=1'> ![x](http://127.0.0.1:9/x.png) $F_1$"


@contextmanager
def serving(room):
    with MarkingServer(Desk(room.folder, "lee")) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def request(port, path, body=None):
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST" if body else "GET", path, body)
        reply = connection.getresponse()
        return reply.status, reply.read()


def test_nothing_is_shown_or_saved_without_the_token_and_a_late_edit_is_ignored(tmp_path):
    room = JudgedClass(tmp_path)
    room.hand_in("s1", "Because.")
    room.grade()
    code = "a" + essay("Because.").fingerprint
    edit = {"id": f"1-{code}", "code": code, "mark": "4", "extra": "", "comment": "", "time": 2}
    with serving(room) as server:
        port, save = server.server_address[1], f"/{server.token}/save"
        assert server.server_address[0] == "127.0.0.1"
        for path in ("/", "/contents", "/wrong/contents", f"/{server.token[:-1]}/save"):
            assert {request(port, path, body)[0] for body in (None, json.dumps(edit))} == {403}
        for bad in ("[]", "{", json.dumps(edit | {"id": "9-x"}), json.dumps(edit | {"code": "="})):
            assert request(port, save, bad)[0] == 400
        assert not room.tables.exists()
        for change in ({}, {"mark": "1", "time": 1}):
            assert request(port, save, json.dumps(edit | change))[0] == 200
    assert room.grade()["s1"][0] == 4


def test_a_mark_typed_for_an_answer_that_grade_has_since_replaced_does_not_count(tmp_path):
    room = JudgedClass(tmp_path)
    room.hand_in("s1", "", "wrong")
    room.grade()
    desk = Desk(room.folder, "lee")
    id = desk.contents()["questions"][1]["all"][0]["id"]
    screen = desk.show(id)
    room.hand_in("s1", "", "slip")
    room.grade()
    desk.refresh()
    assert desk.save(screen | {"id": id, "mark": "2", "time": 0})["waits"]
    assert "for an earlier answer" in desk.show(id)["html"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "grade hw1 first"),
        (["--sheets", "ana,ben"], "grade hw1 first"),
        (["--sheets", "ana,Ana"], "each marker once"),
        (["--sheets", ""], "each marker once"),
        (["--sheets", "../ana"], "cannot name a marker"),
        (["--sheets", "page-ana"], "cannot name a marker"),
        (["--marker", "CON"], "cannot name a marker"),
        (["--port", "70000"], "no port"),
    ],
)
def test_bad_arguments_are_refused(course, arguments, message):
    assert message in run(course, "mark", "hw1", *arguments, code=1)


@pytest.mark.slow
def test_the_command_prints_its_address_and_stops_when_asked(course):
    room = JudgedClass(course)
    room.hand_in("s1", "Because.")
    room.grade()
    command = [*COMMAND, "mark", "hw1", "--marker", "Ana", "--", "--no-browser", "--allow-root"]
    with subprocess.Popen(command, cwd=course, stdout=subprocess.PIPE, text=True) as process:
        try:
            found = (re.search(r"http://127\.0\.0\.1:(\d+)(/\S+)", line) for line in process.stdout)
            port, path = next(filter(None, found)).groups()
            assert json.loads(request(int(port), f"{path}contents")[1])["name"] == "hw1"
            assert "page-ana.csv" in process.stdout.readline()
        finally:
            process.terminate()
        assert process.wait() == 0 or sys.platform == "win32"


@pytest.mark.slow
@pytest.mark.skipif(not chromium(), reason="needs Chromium")
def test_a_sitting_by_keyboard(tmp_path):
    room, disputed = JudgedClass(tmp_path), essay("Disputed.")
    drawn = essay(f"{TRAP}\n\n![it](attachment:image.png)", (picture(),))
    for student, text in enumerate([disputed, drawn, drawn]):
        room.hand_in(f"s{student}", text, "slip" if student else "held")
    room.grade()
    for name, mark in (("ana", 1), ("ben", 2)):
        rows = [["question", "mark", "code"], ["Why", mark, f"a{disputed.fingerprint}"]]
        save_csv(room.tables / f"{name}.csv", rows)
    with serving(room) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium())
        page = browser.new_page(viewport={"width": 1366, "height": 680})
        fetched = []
        page.on("requestfinished", lambda each: fetched.append(each.url))
        page.goto(server.address)
        keys, screen, status = page.keyboard, page.locator("#screen"), page.locator("#status")

        def check(text):
            expect(screen).to_contain_text(text)
            assert Axe().run(page).violations_count == 0
            expect(page.locator("#mark")).to_be_in_viewport()

        for answer in sorted([disputed, drawn], key=lambda each: each.fingerprint):
            if answer is disputed:
                check("ana.csv gave it 1 and ben.csv gave it 2")
                keys.type("50")
                keys.press("Enter")
                expect(status).to_contain_text("'50' is not a number from 0 to 5")
                page.get_by_role("button", name="Use this").last.click()
                keys.press("Enter")
            else:
                check("The same answer from 2 students")
                for text in ("<img src=x", "the majority class", "Never saying rare"):
                    expect(screen).to_contain_text(text)
                expect(screen.get_by_alt_text("A picture in")).to_have_js_property("width", 600)
                keys.type("4,5")
                keys.press("Tab")
                keys.type("Say <why>.")
                page.reload()
                expect(page.locator("#comment")).to_have_value("Say <why>.")
                keys.press("Tab")
                keys.press("Control+Enter")
        check("shows two values")
        keys.type("3\n")
        expect(status).to_have_text("All marked. Now run grade again.")
        page.get_by_label("Which answers").select_option(index=2)
        check("Answer of s1")
        page.get_by_label("Extra credit").fill("0,5")
        expect(status).to_have_text("Saved. Counts as 1.5 of 4.")
        assert page.evaluate("window.trapped") is None
        assert all(url.startswith(server.address) for url in fetched)
        assert room.grade() == {"s0": [2, 3], "s1": [4.5, 1.5], "s2": [4.5, 1]}
        assert room.marks["s2"][0].comment == "Say <why>."

        page.route("**/save", lambda route: route.abort())
        keys.type("0")
        keys.press("ArrowDown")
        expect(page.get_by_role("alert")).to_contain_text("Not saved")
        expect(screen).to_contain_text("Answer of s1")
