"""Define the errors that are shown to the user."""


class UserError(Exception):
    """The input cannot be used. A headline names the cause, and the advice says what to try."""

    def __init__(self, headline: str, advice: str = "") -> None:
        super().__init__(headline, advice)
        self.headline = headline
        self.advice = advice

    def __str__(self) -> str:
        return f"{self.headline} {self.advice}".strip()


class UsageError(UserError):
    """The options contradict each other or the data."""
