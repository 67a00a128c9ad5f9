"""The statuses with which the command line ends, other than 0 for success."""

BAD_INPUT = 2
OUR_FAULT = 70  # the usual status for a fault in the software
NO_MEMORY = 71  # the usual status for what the operating system refuses
INTERRUPTED = 130  # as a shell reports Ctrl-C
