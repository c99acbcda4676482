"""Terms, the tracer that makes them from Python, and the solvers that judge them."""
