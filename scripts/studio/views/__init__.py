"""These are the parts of the studio's page, each drawn from a template in `templates/`."""
