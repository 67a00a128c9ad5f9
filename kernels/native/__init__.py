"""What the engine needs from Numba and LLVM. Nothing in here knows about games.

`records` and `library` serve every run, and do not import Numba. The others serve only the compiler.
"""
