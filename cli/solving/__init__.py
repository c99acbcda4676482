"""The input, output and progress of `solve`."""
