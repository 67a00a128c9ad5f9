"""This layer words and draws what the analysis found: as text, plots, drawings and pages."""
