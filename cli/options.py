"""Options that several commands share."""

from pathlib import Path

import click

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone on stdout.")
jobs_option = click.option(
    "--jobs", "-j", type=click.IntRange(1, 256), metavar="N", help="Workers. [default: one a core]"
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Spread the work over this Dask cluster."
)
export_option = click.option(
    "--export", type=FOLDER, metavar="DIR", help="Write each obligation there as SMT-LIB."
)
