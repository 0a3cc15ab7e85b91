"""The routes, and the server that runs them. They are internal: only the pages of the same release use them."""

import contextlib
import json
import logging
import os
import socket
import threading
from collections.abc import Generator, Iterator, Mapping
from importlib.resources import files

import flask
from flask import Response, abort, request
from waitress.server import create_server

from backtrack.draw.pages import render_template
from backtrack.web import guards
from backtrack.web.form import Form
from backtrack.web.jobs import Jobs, Json
from backtrack.web.page import Page

PACKAGES = "backtrack.web", "backtrack.draw.pages"
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
THREADS = 48  # Each request in progress has one, and a class may share a server.


class Site:
    """The frontends' pages by name, for a server that is bound to `host`."""

    def __init__(self, pages: Mapping[str, Page], host: str) -> None:
        self.pages, self.host = dict(sorted(pages.items(), key=lambda item: item[1].rank)), host
        self.tasks, self.searches = Jobs(), Jobs()
        self.files = {  # A request can only pick one of these; it never names a path.
            (package, file.name): file
            for package in {*PACKAGES, *(package for page in pages.values() for package in page.packages)}
            for file in files(package).iterdir()
            if os.path.splitext(file.name)[1] in TYPES
        }
        self.app = app = flask.Flask(__name__, static_folder=None)
        app.config["MAX_CONTENT_LENGTH"] = guards.MOST_BYTES
        app.before_request(self.refuse_strangers)
        app.after_request(self.add_headers)
        app.get("/")(self.home)
        app.get("/viewer")(self.viewer)
        app.get("/files/<package>/<name>")(self.file)
        app.get("/<name>/")(self.page)
        app.get("/<name>/example.svg")(self.example)
        app.post("/<name>/<task>")(self.run)

    def refuse_strangers(self) -> None:
        host = request.headers.get("Host", "")
        if not guards.is_own_host(host, self.host):
            abort(403, "This server answers only at the address that it printed.")
        if request.headers.get("Origin") not in (None, f"http://{host}"):
            abort(403, "This server answers only its own pages.")

    def add_headers(self, response: Response) -> Response:
        for name, value in guards.HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    def home(self) -> str:
        return render_template("backtrack.web/home.html", pages=self.pages, title="Puzzles")

    def viewer(self) -> Response:
        html = render_template("backtrack.web/viewer.html")
        return Response(html, headers={"Content-Security-Policy": guards.VIEWER_POLICY})

    def file(self, package: str, name: str) -> Response:
        found = self.files.get((package, name)) or abort(404)
        return Response(found.read_bytes(), mimetype=TYPES[os.path.splitext(name)[1]])

    def page(self, name: str) -> str:
        page = self._page(name)
        return render_template(
            page.template, pages=self.pages, title=page.title, most_bytes=guards.MOST_BYTES, **page.choices
        )

    def example(self, name: str) -> Response:
        return Response(self._page(name).example(), mimetype=TYPES[".svg"])

    def run(self, name: str, task: str) -> Response:
        """A line of JSON for each report of progress, and then one for the result or the error."""
        page = self._page(name)
        jobs, tasks = (self.searches, page.searches) if task in page.searches else (self.tasks, page.tasks)
        if task in page.picture_tasks:
            request.max_content_length = guards.MOST_BYTES_WITH_PICTURE
        messages = jobs.run(tasks.get(task) or abort(404), _form(), page.controls)
        return Response(_lines(messages), mimetype="application/x-ndjson")

    def _page(self, name: str) -> Page:
        return self.pages.get(name) or abort(404)


def _form() -> Form:
    with contextlib.suppress(RecursionError):
        if isinstance(values := request.get_json(), dict):
            return Form(values)
    abort(400)


def _lines(messages: Generator[Json, None, None]) -> Iterator[str]:
    with contextlib.closing(messages):
        for message in messages:
            yield json.dumps(message, separators=(",", ":")) + "\n"


@contextlib.contextmanager
def serving(site: Site, listener: socket.socket) -> Iterator[None]:
    """Answer requests on other threads, until the `with` block ends."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    server = create_server(
        site.app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=500,
        max_request_body_size=guards.MOST_BYTES_WITH_PICTURE,
    )
    threading.Thread(target=server.run, daemon=True).start()
    try:
        yield
    finally:
        site.tasks.stop()
        site.searches.stop()
