"""REPORT.md."""

import re
from collections.abc import Sequence

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..formats.drawing import board_text
from ..proofs.runner import Result
from ..support.files import PACKAGE_ROOT
from .contents import Contents


def escape(text: object) -> str:
    """Keep text literal in Markdown. `Code spans` stay as they are."""
    parts = re.split(r"(`[^`]*`)", str(text))
    parts[::2] = [re.sub(r"([\\*_\[\]<>])", r"\\\1", part) for part in parts[::2]]
    return "".join(parts).replace("|", r"\|").replace("\n", " ")


def report_files(results: Sequence[Result]) -> dict[str, str]:
    """The text of each file of the report, by its path."""
    templates = Environment(
        loader=FileSystemLoader(PACKAGE_ROOT / "report" / "templates"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(md=escape, drawn=board_text)
    return {"REPORT.md": templates.get_template("report.md").render(report=Contents(results))}
