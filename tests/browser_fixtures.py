"""A page in real Chromium. Import the fixtures: `from browser_fixtures import browser, page  # noqa: F401`."""

import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    """One for each module: Playwright runs an event loop, which must be gone before other tests start their own."""
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """Open a file with `page.goto(path.as_uri())`. Any other request, or a console error, fails the test."""
    faults = []

    def note_request(request):
        if not (request.is_navigation_request() and request.url.startswith("file:")):
            faults.append(f"request: {request.url}")

    with browser.new_context(viewport={"width": 1280, "height": 800}, offline=True) as context:
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.on("request", note_request)
        page.on("pageerror", lambda error: faults.append(f"script: {error}"))
        page.on("console", lambda message: message.type == "error" and faults.append(f"console: {message.text}"))
        yield page
    assert not faults
