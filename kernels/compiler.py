"""Prints the object code of the variant that `constants` names. It runs in a process of its own."""

import gc
import sys

if __name__ == "__main__":
    gc.disable()  # a fifth of the time, in a process that soon ends

    from .constants import KNOWN, VARIANT
    from .entries import ENTRIES
    from .native.compiling import object_code
    from .native.record_types import RecordType

    sys.stdout.buffer.write(object_code(ENTRIES, lambda record: RecordType(record, VARIANT, KNOWN)))
