"""The errors that are shown to the user."""


class UserError(Exception):
    """Input that cannot be used: a headline that names the cause, and what to try."""

    def __init__(self, headline: str, advice: str = "") -> None:
        super().__init__(headline, advice)
        self.headline = headline
        self.advice = advice

    def __str__(self) -> str:
        return f"{self.headline} {self.advice}".strip()


class UsageError(UserError):
    """The options contradict each other or the data."""
