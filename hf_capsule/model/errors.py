"""The error that a user can fix. It is here so that an exported model can raise it too."""


class CapsuleError(ValueError):
    """Bad input. The message is one line, and names the fix."""
