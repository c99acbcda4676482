"""Mutants of the model, and the claims that catch them."""
