"""`sudokuvs verify`."""

from pathlib import Path

import click

from ..options import FILE, jobs_option, json_option
from ..status import Status, worst


@click.command("verify")
@click.argument("patterns", nargs=-1, metavar="[PATTERN]...")
@click.option("--deep", is_flag=True, help="Include the slow claims, and record them.")
@click.option("--list", "list_only", is_flag=True, help="List the claims without checking them.")
@click.option("--no-skips", is_flag=True, help="Count a skipped claim as a failure.")
@click.option("--junit", type=FILE, help="Also write the results as JUnit XML.")
@jobs_option
@json_option
def command(
    patterns: tuple[str, ...],
    deep: bool,
    list_only: bool,
    no_skips: bool,
    junit: Path | None,
    jobs: int | None,
    as_json: bool,
) -> Status:
    """Check the claims.

    A PATTERN is a claim's id, part of one, or a glob such as 'noble.*'.
    """
    from ...proofs.catalogue import select
    from ...proofs.outcomes import Verdict
    from ...report.junit import junit_xml
    from ...support.files import write_text
    from .. import results as display
    from ..terminal import print_json

    claims = select(patterns, deep=deep)
    if list_only:
        display.list_claims(claims, as_json=as_json)
        return Status.OK
    results = display.check(claims, jobs, quiet=as_json)
    verdicts = {result.outcome.verdict for result in results}
    status = worst(
        unexpected=any(r.failed for r in results) or (no_skips and Verdict.SKIPPED in verdicts),
        undecided=Verdict.UNDECIDED in verdicts,
    )
    if as_json:
        print_json({"ok": status is Status.OK, "claims": [result.json() for result in results]})
    else:
        display.closing(results, slow_left_out=len(select(patterns, deep=True)) - len(claims))
    if junit:
        write_text(junit, junit_xml(results, no_skips=no_skips))
    return status
