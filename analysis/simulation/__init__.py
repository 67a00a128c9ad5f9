"""Playing many games: plans, jobs, threads, clusters and saved progress."""
