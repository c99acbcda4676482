"""The catalogue. Every module here is imported, and its `@claim` functions collected."""
