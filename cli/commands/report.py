"""`sudokuvs report`."""

from pathlib import Path

import click

from ..options import jobs_option
from ..status import Status, worst


@click.command("report")
@click.option("--check", is_flag=True, help="Write nothing; fail if the report is out of date.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    metavar="DIR",
    help="The report's folder. [default: the current one]",
)
@jobs_option
def command(check: bool, out: Path, jobs: int | None) -> Status:
    """Check the claims and write REPORT.md."""
    from ...proofs.catalogue import select
    from ...proofs.outcomes import Verdict
    from ...report.markdown import report_files
    from ...support.files import write_text
    from .. import results as display
    from ..terminal import say

    results = display.check(select(), jobs, quiet=True)
    display.closing(results)
    stale = False
    for name, text in report_files(results).items():
        path = out / name
        if not check:
            write_text(path, text)
        elif not path.is_file() or path.read_bytes() != text.encode():
            stale = True
            say(f"{path} is out of date: run `sudokuvs report`.")
    if not stale:
        say(f"{out / 'REPORT.md'} is up to date." if check else f"Wrote {out / 'REPORT.md'}.")
    return worst(
        unexpected=stale or any(result.failed for result in results),
        undecided=any(result.outcome.verdict is Verdict.UNDECIDED for result in results),
    )
