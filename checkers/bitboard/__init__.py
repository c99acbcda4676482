"""The fast solver for 9×9 puzzles."""

from .batches import count_batch, solve_batch

__all__ = ["count_batch", "solve_batch"]
