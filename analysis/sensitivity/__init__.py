"""`sensitivity` measures what each design does to the figures."""
