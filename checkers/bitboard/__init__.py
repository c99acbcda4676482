"""The fast solver for 9×9 puzzles."""
