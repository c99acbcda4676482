"""Plumbing with no mathematics in it: errors, files and workers."""
