import pytest
from werkzeug.test import Client

from backtrack.web.app import Site
from backtrack.web.secret import behind_secret, new_secret

SECRET = new_secret()


@pytest.fixture
def client(web_pages):
    return Client(behind_secret(Site(web_pages, "127.0.0.1").app, SECRET, 80))


@pytest.mark.parametrize("query", ["", "?key=", "?key={short}", "?key={other}", "?key=%C3%A9%FF"])
@pytest.mark.parametrize("path", ["/", "/sudoku/", "/viewer", "/files/backtrack.web/site.css", "/nothing"])
def test_nothing_is_served_without_the_secret(client, path, query):
    refusal = client.get(path + query.format(short=SECRET[:-1], other=new_secret()))
    assert (refusal.status_code, refusal.headers.get("Set-Cookie")) == (403, None)
    assert "Open the whole link" in refusal.text


def test_the_cookie_stands_for_the_link_after_the_first_visit(client):
    assert client.post("/sudoku/open", json={}).status_code == 403
    assert client.get(f"/?key={SECRET}").status_code == 200
    assert client.post("/sudoku/open", json={}).status_code == 200
    cookie = client.get_cookie("backtrack-80")
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")


def test_a_new_link_replaces_the_cookie_of_an_earlier_run(client):
    client.set_cookie("backtrack-80", new_secret())
    assert client.get("/").status_code == 403
    client.get(f"/?key={SECRET}")
    assert client.get("/").status_code == 200


def test_the_secret_does_not_let_another_site_in(client):
    assert client.get(f"/?key={SECRET}", headers={"Origin": "http://evil.example"}).status_code == 403
