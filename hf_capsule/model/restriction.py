"""Whatever was learned from restricted data stays off the hub."""

from typing import Any

PHYSIONET_RULE = (
    "This is derived from restricted data. PhysioNet asks that data sets and models derived from "
    "MIMIC be treated as sensitive, and shared only on PhysioNet under the same agreement."
)


class RestrictedError(PermissionError):
    def __init__(self) -> None:
        super().__init__(PHYSIONET_RULE)


class GuardedUploads:
    """Refuses both of transformers' ways to upload an object whose `restricted` is true."""

    def push_to_hub(self, *args: Any, **kwargs: Any) -> Any:
        self._refuse_if_restricted()
        return super().push_to_hub(*args, **kwargs)  # type: ignore[misc]

    def save_pretrained(self, *args: Any, **kwargs: Any) -> Any:
        if kwargs.get("push_to_hub"):
            self._refuse_if_restricted()
        return super().save_pretrained(*args, **kwargs)  # type: ignore[misc]

    def _refuse_if_restricted(self) -> None:
        if self.restricted:  # type: ignore[attr-defined]
            raise RestrictedError
