"""This layer is what a designer runs: the command line, the studio, and the benchmark."""
