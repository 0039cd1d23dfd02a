"""Who may read the project, and who may change it. Both need the token that the server prints."""

import secrets

from flask import Request
from werkzeug.wrappers import Response

OFF = (
    "Changes are off, since wordaxes listens beyond this machine.\n"
    "To make them, start it so that it listens on this machine alone."
)
NO_TOKEN = (
    "This needs the token that wordaxes printed when it started.\n"
    "Open the address in its terminal that has ?token= in it."
)
ELSEWHERE = "This did not come from a page of wordaxes, so nothing was done."


class Access:
    """The token is in the address that is printed, and the browser then keeps it as a cookie."""

    def __init__(self, is_on: bool) -> None:
        """`is_on` says whether the project may be changed at all."""
        self.is_on, self.token = is_on, secrets.token_urlsafe(24)
        self._tickets: set[str] = set()

    def new_ticket(self) -> str:
        """Make a stand-in for the token that serves once.

        Other users can see the command that starts a browser, so the token must not be in that.
        """
        self._tickets.add(ticket := secrets.token_urlsafe(24))
        return ticket

    def may_read(self, request: Request) -> bool:
        """A program may give the token with each address, and a browser gives its cookie."""
        return self._is_token(request.args.get("token", "")) or self._has_cookie(request)

    def admit(self, request: Request, response: Response) -> bool:
        """Give the browser its cookie, if the address has the token or a ticket."""
        typed = request.args.get("token", "")
        if is_admitted := self._is_token(typed) or typed in self._tickets:
            self._tickets.discard(typed)
            response.set_cookie(_cookie(request), self.token, httponly=True, samesite="Lax")
        return is_admitted

    def why_not(self, request: Request) -> str:
        """Nothing, if this browser may make changes."""
        if not self.is_on:
            return OFF
        return "" if self._has_cookie(request) else NO_TOKEN

    def refusal(self, request: Request) -> str:
        """The same, for a request that would do so. Another port's page is sent our cookie too."""
        own, origin = request.host_url.removesuffix("/"), request.headers.get("Origin")
        is_reading = request.method in ("GET", "HEAD")
        is_own = origin == own or (is_reading and origin is None)
        is_own &= request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        return self.why_not(request) or ("" if is_own else ELSEWHERE)

    def _has_cookie(self, request: Request) -> bool:
        return self._is_token(request.cookies.get(_cookie(request), ""))

    def _is_token(self, typed: str) -> bool:
        return secrets.compare_digest(typed.encode(), self.token.encode())


def _cookie(request: Request) -> str:
    """A browser shares cookies among a machine's ports, and each may have its own project."""
    return f"wordaxes-{request.environ['SERVER_PORT']}"
