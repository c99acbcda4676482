"""The headline theorems, checked end to end by Lean."""
