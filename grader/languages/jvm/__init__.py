"""Java's fast paths. Whenever one is in doubt, the language's own commands decide."""
