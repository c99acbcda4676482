"""Finite work: enumeration, search, counting, playouts and certificate checking."""
