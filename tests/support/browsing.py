"""What a person does in a browser."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def shows(page, text, **options):
    expect(page.locator("#main")).to_contain_text(text, **options)


def serious_faults(page):
    """By axe."""
    page.wait_for_load_state()
    return [
        (page.url, fault["id"], fault["nodes"][0]["html"][:200])
        for fault in Axe().run(page).response["violations"]
        if fault["impact"] in {"serious", "critical"}
    ]
