"""A score is a sum of terms. Each kind of term has a file, and `ranking` adds them up."""
