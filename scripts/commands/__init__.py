"""A thin module for each command. Each imports what is slow only when it is called."""
