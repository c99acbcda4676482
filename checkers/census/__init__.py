"""Every position of a game, one per symmetry class, and its value."""
