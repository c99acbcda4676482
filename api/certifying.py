"""What `analyse` writes beside its answer: a certificate, and a file for Lean's kernel."""

from __future__ import annotations

from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..checkers.solver import checker
from ..checkers.solver.certificates import Certified, Limits, TooLarge, certify
from ..checkers.solver.partisan import reading
from ..checkers.values.analyst import SEARCH_SECONDS, Resources
from ..formats.captions import described
from ..formats.games import rules_in_force
from ..model import AnyGame, Position
from ..model.colouring import house_rules_of
from ..support.errors import InputError
from ..support.files import replacing
from ..support.progress import Progress
from ..support.text import one_line
from ..support.time_limit import Deadline, GaveUp

PROOF_SECONDS = 600.0


@dataclass
class Certifier:
    """`seconds` is the user's time limit, if there is one. Lean gets as long again."""

    proof: Path | None
    lean: Path | None
    seconds: float | None
    progress: Progress
    made: Certified | None = None
    why_no_proof: str | None = None
    why_no_lean: str | None = None

    def certify(
        self, game: AnyGame, position: Position, misere: bool, winner: bool, resources: Resources
    ) -> float | None:
        """Make and write the certificate. The result is what is left of the time limit."""
        deadline = Deadline(PROOF_SECONDS if self.seconds is None else self.seconds)
        limits = Limits()
        if not self.proof:
            from ..proofs.lean.certificates.documents import LIMITS

            limits = LIMITS
        if self.seconds is None:
            limits = limits._replace(nimber_seconds=SEARCH_SECONDS)
        try:
            # The file is opened first, so that a bad path costs no search.
            with replacing(self.proof) if self.proof else nullcontext() as stream:
                question = game, position, misere, deadline, resources.jobs, resources.memory
                made = certify(*question, progress=self.progress, winner=winner, limits=limits)
                if stream:
                    stream.write(made.line.encode() + b"\n")
            self.made = made
        except OSError as error:
            raise InputError(f"cannot write {one_line(self.proof)}: {error.strerror}") from error
        except GaveUp as stop:
            self.give_up(stop)
        return None if self.seconds is None else deadline.left()

    def give_up(self, stop: GaveUp) -> None:
        self.why_no_proof = str(stop) if self.proof else None
        self.why_no_lean = str(stop) if self.lean else None
        if isinstance(stop, TooLarge) and not self.proof:
            self.why_no_lean = _beyond_the_kernel(stop)

    def check_in_lean(self, game: AnyGame) -> tuple[str | None, list[str]]:
        """Lean's status, if it was asked for, and what there is to say of it."""
        if not (self.lean and self.made):
            return "not run" if self.lean else None, []
        from ..proofs.lean.checking import SECONDS_ALLOWED, write_and_check

        heading = (
            f"The value of a position on {described(game)}.\n"
            f"The rules: {'; '.join(rules_in_force(game))}.\n"
            "Written by sudokuvs. `lean` checks this file, and prints the axioms that it rests on."
        )
        seconds = SECONDS_ALLOWED if self.seconds is None else self.seconds
        try:
            text = Deadline(seconds).enforce(partial(_lean_text, heading, game, self.made))
        except GaveUp as stop:
            self.why_no_lean = _beyond_the_kernel(stop) if isinstance(stop, TooLarge) else str(stop)
            return "not run", []
        self.progress("Lean is checking the file")
        status, note = write_and_check(self.lean, text, seconds)
        return status, [note]


def _lean_text(heading: str, game: AnyGame, made: Certified) -> str:
    from ..proofs.lean.certificates.documents import document, value_of
    from ..proofs.lean.certificates.partisan.documents import outcome_document

    line, rules = made.line.encode(), house_rules_of(game)
    if made.outcome:
        return outcome_document(heading, reading.read(line, rules))
    return document(heading, [value_of(checker.read(line, rules))])


def _beyond_the_kernel(stop: GaveUp) -> str:
    instead = "Use --proof, and then `check --verified`"
    return f"the position is beyond the kernel's reach: {stop}. {instead}"
