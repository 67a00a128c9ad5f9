"""`compare`: games or saved runs, each against the first."""
