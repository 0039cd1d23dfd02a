"""Who may change the project: a browser that has the token, on one of this server's own pages."""

import secrets

from flask import Request
from werkzeug.wrappers import Response

OFF = (
    "Changes are off, since wordaxes listens beyond this machine.\n"
    "To make them, start it without --host."
)
NO_TOKEN = (
    "This needs the token that wordaxes printed when it started.\n"
    "Open the address in its terminal that has ?token= in it."
)
ELSEWHERE = "This did not come from a page of wordaxes, so nothing was done."


class Access:
    """The token is in the address that is printed, and the browser then keeps it as a cookie."""

    def __init__(self, is_on: bool) -> None:
        self.token = secrets.token_urlsafe(24) if is_on else None

    def admit(self, request: Request, response: Response) -> None:
        if self.token and self._is_token(request.args.get("token", "")):
            response.set_cookie(_cookie(request), self.token, httponly=True, samesite="Lax")

    def why_not(self, request: Request) -> str:
        """Nothing, if this browser may make changes."""
        if self.token is None:
            return OFF
        return "" if self._is_token(request.cookies.get(_cookie(request), "")) else NO_TOKEN

    def refusal(self, request: Request) -> str:
        """The same, for a request that would do so. Another port's page is sent our cookie too."""
        own, origin = request.host_url.removesuffix("/"), request.headers.get("Origin")
        is_reading = request.method in ("GET", "HEAD")
        is_own = origin == own or (is_reading and origin is None)
        is_own &= request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        return self.why_not(request) or ("" if is_own else ELSEWHERE)

    def _is_token(self, typed: str) -> bool:
        return secrets.compare_digest(typed.encode(), str(self.token).encode())


def _cookie(request: Request) -> str:
    """A browser shares cookies among a machine's ports, and each may have its own project."""
    return f"wordaxes-{request.environ['SERVER_PORT']}"
