"""Exit statuses. A command returns one."""

from enum import IntEnum


class Status(IntEnum):
    OK = 0
    UNEXPECTED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130


def worst(*, bad_input: bool = False, unexpected: bool = False, undecided: bool = False) -> Status:
    if bad_input:
        return Status.BAD_INPUT
    if unexpected:
        return Status.UNEXPECTED
    return Status.UNDECIDED if undecided else Status.OK
