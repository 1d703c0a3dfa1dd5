"""Evidence pages, evaluation pages, plots and the demo."""
