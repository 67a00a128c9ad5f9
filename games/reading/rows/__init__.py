"""From the rows of a sheet or a game file to tiles."""
