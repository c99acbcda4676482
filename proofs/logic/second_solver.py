"""cvc5, given the same SMT-LIB as z3, and made to check its own proof."""

from typing import Literal

import cvc5

BACKSTOP_SECONDS = 60


def cvc5_answer(smtlib: str, seconds: int = BACKSTOP_SECONDS) -> Literal["sat", "unsat", "unknown"]:
    terms = cvc5.TermManager()
    solver = cvc5.Solver(terms)
    for option in ("produce-proofs", "check-proofs", "enum-inst", "nl-ext-tplanes"):
        solver.setOption(option, "true")
    solver.setOption("incremental", "false")
    solver.setOption("tlimit-per", str(seconds * 1000))
    symbols = cvc5.SymbolManager(terms)
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, smtlib, "obligation")
    printed = ""
    while not (command := parser.nextCommand()).isNull():
        printed += command.invoke(solver, symbols)
    return "unsat" if printed == "unsat\n" else "sat" if printed == "sat\n" else "unknown"
