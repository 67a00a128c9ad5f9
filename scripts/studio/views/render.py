"""This fills in the studio's templates."""

from ....reports.html.render import render_template


def render(template: str, /, **values: object) -> str:
    """Return the HTML of one of the templates beside this file, filled in with `values`."""
    return render_template(__package__, template, **values)
