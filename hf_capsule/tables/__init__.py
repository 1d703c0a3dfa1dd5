"""Users' files: reading their rows, and writing them back with labels."""
