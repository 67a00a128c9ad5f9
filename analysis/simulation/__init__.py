"""Playing games: plans, jobs, threads, clusters, saved progress and replays."""
