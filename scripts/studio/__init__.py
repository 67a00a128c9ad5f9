"""The server behind `tilebalance studio`. reports/studio words and draws what it shows."""
