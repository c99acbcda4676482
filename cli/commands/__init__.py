"""One module per subcommand. Each imports its libraries only when it runs, for a quick --help."""
