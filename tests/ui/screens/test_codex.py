import pytest

from game.ui import kit
from game.ui.render.sprites.library import Sprites
from game.ui.screens.codex.screen import CodexScreen
from game.view.codex.book import codex_of
from tests.ui.driver import Driver


class Beneath(kit.Screen):
    def draw(self, canvas):
        canvas.fill(canvas.rect, "ground")


@pytest.fixture(scope="module")
def sprites():
    return Sprites()


@pytest.fixture
def read(content, sprites):
    def opened(page=None, size=(1280, 760)):
        driver = Driver(Beneath(), size)
        driver.window.push(CodexScreen(content, sprites, page))
        driver.window.step()
        return driver

    return opened


@pytest.mark.parametrize("page", [None, "", "item.no_such_thing", "nonsense"])
def test_an_empty_or_unknown_page_opens_the_front(read, page):
    driver = read(page)
    assert driver.screen.page is None
    assert driver.shows("Know the wastes")


def test_a_ruling_is_marked_as_one(read):
    assert "RULING" in read("rule.d20").texts()
    assert "RULING" not in read("fire_type.single_shot").texts()


def test_the_mouse_alone_browses_follows_goes_back_and_closes(read):
    driver = read()
    driver.click("Items")
    driver.click("Autopistol")
    driver.click("Semi-automatic")
    assert driver.screen.page.key == "fire_type.semi_auto"
    driver.click("Back")
    assert driver.screen.page.key == "item.autopistol"
    driver.click("Close")
    assert isinstance(driver.screen, Beneath)


def test_the_keyboard_alone_searches_follows_goes_back_and_closes(read):
    driver = read()
    driver.type("assault rifle")
    assert driver.screen.page.key == "item.assault_rifle"
    driver.press("tab", "tab", "enter")
    assert driver.screen.page.key == "skill.rifle"
    driver.press("alt+left")
    assert driver.screen.page.key == "item.assault_rifle"
    driver.press("alt+left")
    assert driver.shows("Know the wastes")
    driver.press("escape")
    assert isinstance(driver.screen, Beneath)


def test_the_arrows_walk_subjects_and_entries(read, content):
    driver, rules = read(), codex_of(content).by_kind["rule"]
    driver.press("right", "down", "down", "up")
    assert driver.screen.page == rules[1]
    driver.press("right")
    assert driver.screen.page.kind == "option"


def test_back_returns_from_a_search_to_the_page_before_it(read):
    driver = read("rule.cover")
    driver.type("zzzz")
    assert driver.shows("No page has those words.")
    driver.press("alt+left")
    assert driver.screen.page.key == "rule.cover"


@pytest.mark.soak
def test_a_page_of_each_kind_draws(read, content):
    codex = codex_of(content)
    for category in codex.categories:
        page = codex.by_kind[category.kind][-1]
        assert read(page.key).texts().count(page.name) >= 2, f"{page.key} is not in both list and page"


def test_a_long_page_scrolls_to_its_end(read):
    driver = read("power.telekinesis", (1024, 640))
    last = driver.screen.page.sections[-1].heading
    assert not driver.shows(last)
    seen = []
    for _ in range(4):
        driver.press("pagedown")
        seen += driver.texts()
    assert last in seen


@pytest.mark.soak
def test_every_page_draws_inside_the_smallest_window(read, content, sprites):
    driver = read(size=(1024, 640))
    for key, page in codex_of(content).pages.items():
        driver.screen.close()
        driver.window.push(CodexScreen(content, sprites, key))
        driver.window.step()
        assert driver.shows(page.name), key
        assert all(area.right <= 1000 for _, area in driver.window.frame.texts), key
