"""What a person does to a page in a real browser."""

from playwright.sync_api import expect


def tap(page, label):
    """Tap a button as a person would: not twice within an instant, and waiting for the answer."""
    page.locator("main").dispatch_event("click")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_role("button", name=label, exact=True).filter(visible=True).click()
    expect(page.locator("[aria-busy]")).to_have_count(0)


def sit(visit, name):
    page = visit("/")
    page.locator(f'button[value="{name}"]').click()
    expect(page.locator("#me")).to_contain_text(name)
    return page


def pick(host, **picks):
    for name, number in picks.items():
        host.get_by_role("group", name=name).get_by_role("radio", name=str(number)).check()


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text)


def status(pnp, command="score"):
    return pnp(command, "status", "--json").json


def play(page, card, *choices):
    page.locator(".cards summary").filter(has_text=card).click()
    for choice in choices:
        page.locator(".cards [open]").get_by_role("radio", name=choice, exact=True).check()
    tap(page, "Discard" if card == "Discard" else "Put in play")
