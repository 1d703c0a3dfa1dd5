"""Model folders: loading, cards, export and publishing."""
