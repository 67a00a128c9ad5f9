"""`sensitivity`: what each design does to the figures."""
