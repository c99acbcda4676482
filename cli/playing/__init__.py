"""The terminal side of `census`, `analyse` and `play`."""
