"""Users' strategy files: loading, proving and searching."""
