"""What is measured of many games, and the verdicts and conditions on it."""
