"""What the claims on deduction rest on."""

from functools import cache

from ..logic.kernel import Lemma, conclude
from . import demands
from .definitions import DEFINITIONS, definition_lemma
from .groups import checked_boards, rule_lemma


@cache
def demands_are_met() -> Lemma:
    """This ties the lemmas on unknown sets to the model's code, so every claim rests on it."""
    definitions = list(map(definition_lemma, DEFINITIONS))
    checked_boards()
    return conclude(
        "a completion holds just one move of each of the model's demands",
        "the pigeonhole lemma, with a group's cells as pigeons",
        [*definitions, rule_lemma(), demands.groups_hold_every_digit(), demands.pigeonhole()],
    )
