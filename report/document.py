"""The report, as Markdown with its figures and as one web page. Both share their prose."""

from collections.abc import Sequence

from markdown_it import MarkdownIt
from markupsafe import Markup

from ..proofs.runner import Result
from .contents import Contents
from .rendering import render


def report_files(results: Sequence[Result]) -> dict[str, str]:
    """The text of REPORT.md and of each figure, by relative path."""
    report = Contents(results)
    figures = {figure.path: figure.svg for figure in report.figures()}
    return {"REPORT.md": render("report.md", report=report), **figures}


def report_page(results: Sequence[Result]) -> str:
    report = Contents(results)
    markdown = MarkdownIt("commonmark", {"html": False})

    def prose(template: str) -> Markup:
        return Markup(markdown.render(render(template, report=report)))

    return render("report.html", title=report.title, report=report, prose=prose)
