"""What is kept on disk: the output folder, whose files are whose, and saved results."""
