"""The game theorems, for boards of symbolic size."""
