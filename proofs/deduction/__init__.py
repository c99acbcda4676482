"""The lemmas on Douillet's moves."""
