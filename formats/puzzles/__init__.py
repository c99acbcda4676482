"""Puzzle files, as people save them."""
