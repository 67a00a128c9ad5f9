"""The command line ends with one of these statuses, with 0 for success, or with 1 if a condition fails."""

BAD_INPUT = 2
OUR_FAULT = 70  # the usual status for a fault in the software
NO_MEMORY = 71  # the usual status for what the operating system refuses
INTERRUPTED = 130  # as a shell reports Ctrl-C
