"""Code systems: their trees, titles and wording."""
