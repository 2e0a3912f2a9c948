"""Tell someone who has never heard of entropy what a table shows, in one HTML page or in text."""

from entropy_gui._files.export.findings.as_html import page_html
from entropy_gui._files.export.findings.as_text import page_text
from entropy_gui._files.export.findings.wording import page_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.progress import Progress, unwatched


def findings_html(sandbox: Sandbox, progress: Progress = unwatched) -> str:
    return page_html(page_of(sandbox, progress))


def findings_text(sandbox: Sandbox, progress: Progress = unwatched) -> str:
    return page_text(page_of(sandbox, progress))
