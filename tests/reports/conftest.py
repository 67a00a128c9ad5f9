from itertools import count

import pytest


@pytest.fixture
def open_page(browser, tmp_path):
    """Return a function that opens HTML in Chromium. No page may log anything, or ask for another file."""
    contexts = []
    faults = []
    numbers = count()

    def opened(html, width=1280, **options):
        file = tmp_path / f"page-{next(numbers)}.html"
        file.write_text(html, encoding="utf-8")

        def check_request(request):
            if not request.url.startswith((file.as_uri(), "data:")):
                faults.append(request)

        context = browser.new_context(viewport={"width": width, "height": 800}, offline=True, **options)
        contexts.append(context)
        page = context.new_page()
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.on("request", check_request)
        page.goto(file.as_uri())
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults
