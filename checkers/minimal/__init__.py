"""Minimal puzzles of each kind."""
