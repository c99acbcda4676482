"""Notation and users' files, in and out."""
