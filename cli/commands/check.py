"""`sudokuvs check`."""

import json
from typing import BinaryIO

import click

from ..options import json_option
from ..status import Status, worst


@click.command("check")
@click.argument("proof", type=click.File("rb"))
@json_option
def command(proof: BinaryIO, as_json: bool) -> Status:
    """Check the certificates that `solve --proof` wrote.

    PROOF holds one a line; - is stdin. The exit status is 1 if any is rejected.
    """
    from ...api.certificates import check

    total = rejected = 0
    for result in check(proof):
        total += 1
        rejected += not result.valid
        if as_json:
            print(json.dumps(vars(result)))
        elif result.valid:
            print(f"line {result.line}: valid: {result.game} {result.puzzle} {result.verdict}")
        else:
            print(f"line {result.line}: REJECTED: {result.reason}")
    if not as_json:
        print(f"{total - rejected:,} valid, {rejected:,} rejected.")
    return worst(unexpected=rejected > 0)
