"""How every command runs: a quiet process of its own, with one-line errors."""

import ctypes
import gc
import io
import logging
import os
import re
import sys
from collections.abc import Callable

_QUIET = {
    "TRANSFORMERS_VERBOSITY": "error",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
}


def run(command: Callable[[], object]) -> None:
    """`HF_CAPSULE_DEBUG=1` shows an error's traceback."""
    for name, value in _QUIET.items():
        os.environ.setdefault(name, value)
    gc.set_threshold(100_000)  # the default would walk a code table again and again as it loads
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe gets UTF-8, whatever the locale
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    logger = logging.getLogger("hf_capsule")
    logger.setLevel(logging.INFO)
    logger.handlers = [logging.StreamHandler()]
    try:
        command()
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except (ValueError, OSError, ImportError) as error:
        if os.environ.get("HF_CAPSULE_DEBUG"):
            raise
        print(f"error: {printable(str(error))}", file=sys.stderr)
        sys.unraisablehook = lambda ignored: None  # half-written files fail again as they close
        sys.exit(1)


def printable(text: str) -> str:
    """One line, with nothing that a terminal would obey."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", text)


def keep_freed_memory() -> None:
    """Have glibc reuse big blocks. By default it unmaps each tensor, and faults it in anew."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        trim_threshold, mmap_threshold = -1, -3
        libc.mallopt(trim_threshold, 2**31 - 1)
        libc.mallopt(mmap_threshold, 2**30)
