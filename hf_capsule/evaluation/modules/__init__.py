"""Our metrics as `evaluate` modules that work offline. `evaluate.load(FILE)` opens them too."""

from typing import Any

from ...errors import CapsuleError, suggest


def load_metric(name: str, **options: Any) -> Any:
    """The module `single_label` or `multi_label`."""
    from .multi_label import MultiLabel
    from .single_label import SingleLabel

    modules = {"single_label": SingleLabel, "multi_label": MultiLabel}
    if name not in modules:
        raise CapsuleError(f"Unknown metric {name!r}: {suggest(name, modules)}")
    return modules[name](**{"keep_in_memory": "num_process" not in options} | options)
