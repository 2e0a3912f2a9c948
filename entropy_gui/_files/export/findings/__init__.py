"""What a table shows, for someone who has never heard of entropy: one page, as HTML or as text."""

from entropy_gui._files.export.findings.as_html import page_html
from entropy_gui._files.export.findings.as_text import page_text
from entropy_gui._files.export.findings.wording import page_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.progress import Progress, unwatched


def findings_html(sandbox: Sandbox, progress: Progress = unwatched) -> str:
    return page_html(page_of(sandbox, progress))


def findings_text(sandbox: Sandbox, progress: Progress = unwatched) -> str:
    return page_text(page_of(sandbox, progress))
