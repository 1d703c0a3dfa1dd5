"""Model folders: cards, export and publishing."""
