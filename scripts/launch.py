"""This starts and ends the process. It imports nothing slow itself, so that Ctrl-C is quiet at once."""

import gc
import io
import os
import sys

from .exit_codes import INTERRUPTED

_OBJECTS_PER_COLLECTION = 50_000  # the libraries make many objects as they load, and few are garbage


def main() -> None:
    """Run the command line that started this process, and exit with its status."""
    # NumPy's own threads would only compete with ours.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    for stream in (sys.stdout, sys.stderr):  # a terminal's code page may lack the letters of a tile's name
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        from .cli import exit_status

        status = exit_status(sys.argv[1:])
    except KeyboardInterrupt:
        status = INTERRUPTED
    if status == INTERRUPTED:  # a thread that is compiling cannot be stopped, and Python would wait for it
        sys.stdout.flush()
        os._exit(status)
    gc.freeze()  # or Python would spend a tenth of a second on garbage as it leaves
    sys.exit(status)
