"""Counting complete grids."""
