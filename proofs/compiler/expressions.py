"""An earlier name."""

from .terms import lift as literal

__all__ = ["literal"]
