"""The secret that a server on a network asks of every request. It comes in the link at first, and then in a cookie."""

import secrets
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.http import dump_cookie

from backtrack.web.guards import HEADERS

PARAMETER = "key"
COOKIE_SECONDS = 30 * 24 * 3600  # A phone may drop a cookie that has no age whenever it closes its browser.
STATUS = "403 open its new link first"  # A page that is still open from an earlier run shows these words.
REFUSAL = "Open the whole link that `backtrack web` printed, or scan its code. The link changes each time it starts.\n"


def new_secret() -> str:
    return secrets.token_hex(12)


def behind_secret(application: WSGIApplication, secret: str, port: int) -> WSGIApplication:
    cookie = f"backtrack-{port}"  # A browser sends a host's cookies to all of its ports.
    set_cookie = dump_cookie(cookie, secret, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")

    def is_secret(text: str) -> bool:
        return secrets.compare_digest(text.encode(errors="replace"), secret.encode())

    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start_with_cookie(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            return start_response(status, [*headers, ("Set-Cookie", set_cookie)], *error)

        request = Request(environ, populate_request=False, shallow=True)
        if is_secret(request.args.get(PARAMETER, "")):
            return application(environ, start_with_cookie)
        if is_secret(request.cookies.get(cookie, "")):
            return application(environ, start_response)
        return Response(REFUSAL, STATUS, HEADERS, "text/plain")(environ, start_response)

    return guarded
