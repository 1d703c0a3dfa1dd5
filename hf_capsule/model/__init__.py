"""All that travels with a checkpoint.

transformers copies these files into a model's folder by following `from .sibling import x`, so
they stay in one flat folder and import nothing else of the package.
"""
