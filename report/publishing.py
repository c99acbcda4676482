"""The report's files on disk."""

from collections.abc import Mapping
from pathlib import Path

from ..support.files import write_text
from .contents import FIGURES


def out_of_date(folder: Path, files: Mapping[str, str]) -> list[Path]:
    """The files that are missing or differ, and the figures that are no longer used."""
    differing = (
        folder / name
        for name, text in files.items()
        if not (folder / name).is_file() or (folder / name).read_bytes() != text.encode()
    )
    return [*differing, *_left_over(folder, files)]


def publish(folder: Path, files: Mapping[str, str]) -> None:
    for path in out_of_date(folder, files):
        text = files.get(path.relative_to(folder).as_posix())
        if text is None:
            path.unlink()
        else:
            write_text(path, text)


def _left_over(folder: Path, files: Mapping[str, str]) -> list[Path]:
    """Only figures that this program drew; any others are the user's."""
    return [
        path
        for path in sorted((folder / FIGURES).glob("*.svg"))
        if f"{FIGURES}/{path.name}" not in files and b'class="sudokuvs"' in path.read_bytes()[:200]
    ]
