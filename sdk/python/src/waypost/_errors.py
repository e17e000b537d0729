from dataclasses import dataclass


@dataclass(eq=False)
class WaypostError(Exception):
    """Any failure but a wrong argument. Programs can rely on `code`; `detail` is for people."""

    detail: str
    status: int | None = None
    code: str | None = None
    pointer: str | None = None
    retry_after_s: float | None = None

    def __post_init__(self) -> None:
        # Pickling makes an exception again from its `args`.
        self.args = (self.detail,)

    def __str__(self) -> str:
        kind = self.code or self.status
        return (f"{kind}: " if kind else "") + self.detail + (f" (at {self.pointer})" if self.pointer else "")


class ApiError(WaypostError):
    """A refusal. It has a `status`, and a `code` unless it came from a proxy on the way."""


class NoAnswerError(WaypostError):
    """No answer of the server's arrived. The call may have acted."""


class WebhookError(WaypostError):
    """A request is not a fresh webhook that was signed with the secret."""
