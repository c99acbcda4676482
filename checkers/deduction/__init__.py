"""Solving puzzles by Douillet's moves, and checking the proofs."""
