"""The program that prints the object code of the variant that `constants` names, in a process of its own."""

import gc
import sys

if __name__ == "__main__":
    gc.disable()  # collecting takes a fifth of the time, and this process soon ends

    from .constants import KNOWN, VARIANT
    from .entries import ENTRIES
    from .native.compiling import object_code
    from .native.record_types import RecordType

    sys.stdout.buffer.write(object_code(ENTRIES, lambda record: RecordType(record, VARIANT, KNOWN)))
