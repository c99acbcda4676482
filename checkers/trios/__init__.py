"""Knuth's trio exercise."""
