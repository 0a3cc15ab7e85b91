import base64
import http.client
import re
from urllib.parse import urljoin, urlsplit

import pytest

from backtrack.web import guards
from backtrack.web.app import Site
from backtrack.web.form import Form
from tests.conftest import DATA


@pytest.fixture(scope="module")
def client(web_pages):
    return Site(web_pages, "127.0.0.1").app.test_client()


@pytest.mark.parametrize(
    ("bound", "own", "foreign"),
    [
        (
            "127.0.0.1",
            ["127.0.0.1:80", "LOCALHOST:1"],
            ["", "evil.example", "127.0.0.1.evil.example", "127.0.0.2", "["],
        ),
        ("127.0.0.2", ["127.0.0.2:8642"], ["127.0.0.1:8642"]),
        ("::1", ["[::1]:8642", "localhost"], ["[::2]"]),
        ("Class.example", ["class.example:8642"], ["localhost", "other.example"]),
        ("0.0.0.0", ["192.0.2.7:8642", "localhost"], ["evil.example"]),
    ],
)
def test_own_hosts(bound, own, foreign):
    assert [header for header in own + foreign if guards.is_own_host(header, bound)] == own


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://localhost"}, 200),
        ({"Host": "evil.example"}, 403),
        ({"Origin": "http://evil.example"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_strangers_are_refused(client, headers, status):
    assert client.get("/", headers=headers).status_code == status
    assert client.post("/sudoku/open", json={}, headers=headers).status_code == status


def test_only_an_object_of_json_is_taken(client):
    assert client.post("/sudoku/open", data="{}", content_type="text/plain").status_code == 415
    for body in "[]", "{", "[" * 100_000:
        assert client.post("/sudoku/open", data=body, content_type="application/json").status_code == 400


def test_only_a_picture_may_come_in_a_larger_request(client):
    large = {"file": "A" * guards.MOST_BYTES}
    assert client.post("/sudoku/upload", json=large).status_code == 413
    assert "damaged or cut short" in client.post("/sudoku/photo", json=large).text


def test_a_large_request_is_refused_before_it_is_sent(site):
    connection = http.client.HTTPConnection(urlsplit(site).netloc, timeout=10)
    connection.request("POST", "/sudoku/open", headers={"Content-Length": guards.MOST_BYTES_WITH_PICTURE + 1})
    assert connection.getresponse().status == 413


@pytest.mark.parametrize(
    "path", ["/files/backtrack.web/app.py", "/files/backtrack.web/..%2Fweb%2Fdom.js", "/files/os/x.js", "/chess/"]
)
def test_only_listed_files_are_served(client, path):
    assert client.get(path).status_code == 404


def test_all_that_the_pages_load_is_served_under_the_policy(client):
    waiting, seen = ["/"], set()
    while waiting:
        if (path := waiting.pop()) not in seen:
            seen.add(path)
            response = client.get(path)
            assert (path, response.status_code) == (path, 200)
            assert response.headers["Content-Security-Policy"] == guards.POLICY
            waiting += (urljoin(path, link) for link in re.findall(r'(?:href=|src=|from )"([^"#]+)', response.text))
    assert {"/files/puzzles.sudoku.render/grid.js", "/files/puzzles.scramble.render/replay.js"} < seen
    assert "unsafe" not in guards.POLICY


@pytest.mark.parametrize("route", ["/sudoku/open", "/sudoku/solve", "/scramble/read"])
def test_text_is_never_a_path(ask, route, tmp_path):
    path = tmp_path / "puzzle.txt"
    missing = ask(route, puzzle=str(path))
    path.write_text("." * 16 if "sudoku" in route else "LgBS LBbg sLGB BglS")
    assert ask(route, puzzle=str(path)) == missing


PHOTO = base64.b64encode((DATA / "sudoku" / "photo.jpg").read_bytes()).decode()
SHARED = {"file": "MQ==", "order": "row-major", "rival": "column-major", "paper": "A4", "seed": "1"}
GOOD_REQUESTS = {  # Every task of a page accepts its request.
    "sudoku": SHARED
    | {"puzzle": "12343412214343..", "digits": ".".join("1234341221434300"), "marks": ".".join("0" * 16)}
    | {"size": "4", "count": "1", "to": "typed"},
    "scramble": SHARED
    | {"puzzle": "LgBS LBbg sLGB BglS", "rows": "2", "cols": "2", "edges": "1.1.1.1.2.2.2.2.2.2.2.2.1.1.1.1"}
    | {"labels": "A\na", "match": "case", "place": "word"},
}


@pytest.mark.parametrize("page", GOOD_REQUESTS)
def test_any_bad_value_gets_a_message(ask, web_pages, page, monkeypatch):
    """Each field that a task reads is spoiled in turn. `ask` itself fails on an error that was not foreseen."""
    read = {method: set() for method in ("text", "flag", "number", "numbers", "choice")}

    def noting(method):
        real = getattr(Form, method)
        return lambda form, name, *more: (read[method].add(name), real(form, name, *more))[1]

    for method in read:
        monkeypatch.setattr(Form, method, noting(method))
    for task in web_pages[page].tasks | web_pages[page].searches:
        route, good = f"/{page}/{task}", GOOD_REQUESTS[page] | ({"file": PHOTO} if task == "photo" else {})
        for names in read.values():
            names.clear()
        assert isinstance(ask(route, good), dict), task
        for name in sorted(read["text"]):
            for value in None, 3, []:
                assert f"the {name} " in ask(route, good | {name: value}), (task, name)
            for value in ("", "-1", "9" * 5000, "\ud800", "\0") if name not in read["flag"] else ["\0"]:
                found = ask(route, good | {name: value})
                if value and name in read["number"] | read["numbers"] | read["choice"]:
                    assert isinstance(found, str), (task, name, value)


def test_an_upload_is_decoded_as_a_file_is(ask):
    def upload(content):
        return ask("/scramble/upload", file=base64.b64encode(content).decode())

    assert upload("bär\r\n".encode("utf-16")) == {"text": "bär\n"}
    assert "binary file" in upload(b"\x89PNG\0")
