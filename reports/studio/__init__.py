"""The parts of the studio's page. Their templates are in html/templates/studio."""
