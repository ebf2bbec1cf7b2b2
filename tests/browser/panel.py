"""What a user does in the panel, whether it is in a notebook or an exported page."""


def turn_to(page, tab):
    page.get_by_role("tab", name=tab).click()


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def slider(page, name):
    return page.get_by_role("slider", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def enter(page, name, text):
    field(page, name).fill(text)
    field(page, name).press("Enter")


def pick(page, menu, item):
    button(page, menu).click()
    page.get_by_role("menu").get_by_text(item, exact=True).click()
