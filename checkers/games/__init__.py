"""The games, played out in the plain model."""
