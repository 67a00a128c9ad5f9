from itertools import count

import pytest


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens HTML in Chromium. The test fails if a page logs anything, or asks for anything but itself."""
    contexts, faults, numbers = [], [], count()

    def opened(html, width=1280, **options):
        file = tmp_path / f"page-{next(numbers)}.html"
        file.write_text(html, encoding="utf-8")
        contexts.append(
            browser.new_context(viewport={"width": width, "height": 800}, offline=True, **options)
        )
        page = contexts[-1].new_page()
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.on(
            "request", lambda asked: asked.url.startswith((file.as_uri(), "data:")) or faults.append(asked)
        )
        page.goto(file.as_uri())
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults
