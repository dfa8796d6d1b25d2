"""The pages as Chromium lays them out, wide and narrow."""

from shutil import which

import pytest

BROWSER = which("chromium") or which("chromium-browser") or which("google-chrome")
DRIVER = which("chromedriver")
pytestmark = pytest.mark.skipif(not (BROWSER and DRIVER), reason="needs Chromium and its driver")

FAULTS = """
const all = selector => [...document.querySelectorAll(selector)];
all('details').forEach(details => { details.open = true; });
all('input').forEach(input => { input.checked = true; });
const page = document.documentElement;
const top = element => element.getBoundingClientRect().top;
return [
  ...(page.scrollWidth > page.clientWidth ? ['the page scrolls sideways'] : []),
  ...all('img').filter(image => !image.naturalWidth || !image.alt).map(image => `image ${image.alt}`),
  ...all('mfrac').filter(f => top(f.children[0]) >= top(f.children[1])).map(f => `fraction ${f.textContent}`),
  ...all('dd, .formula, .cells, .cells > span').filter(e => e.scrollHeight > e.clientHeight + 2)
    .map(e => `cut ${e.textContent}`),
  ...all('a').filter(link => !document.getElementById(link.hash.slice(1))).map(link => `link ${link.hash}`),
];
"""


@pytest.fixture(scope="module")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver")
    options = webdriver.ChromeOptions()
    options.binary_location = BROWSER
    # Containers have no user namespaces for the sandbox, and little shared memory.
    for flag in ("headless=new", "no-sandbox", "disable-dev-shm-usage", "disable-background-networking"):
        options.add_argument(f"--{flag}")
    try:
        driver = webdriver.Chrome(options, webdriver.ChromeService(DRIVER))
    except webdriver.remote.webdriver.WebDriverException as error:
        pytest.skip(f"the browser does not start: {error.msg}")
    with driver:
        yield driver


@pytest.mark.parametrize("name", ["key", "notes_page", "paper_page"])
def test_the_page_fits_and_everything_on_it_is_drawn(browser, name, request, tmp_path):
    page = tmp_path / "page.html"
    page.write_text(request.getfixturevalue(name), encoding="utf-8")
    browser.get(page.as_uri())
    assert browser.execute_script("return document.querySelectorAll('math mfrac').length") > 0
    for width in (1400, 360):
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        assert browser.execute_script(FAULTS) == []


def test_a_slip_is_reached_from_the_summary_and_a_step_opens_on_a_click(browser, paper_page, tmp_path):
    assert "<script" not in paper_page
    (page := tmp_path / "page.html").write_text(paper_page, encoding="utf-8")
    browser.get(page.as_uri())

    def all_of(selector):
        return browser.find_elements("css selector", selector)

    assert [card.is_displayed() for card in all_of(".card.refuted")] == [True] * 3
    all_of("#slips a")[-1].click()
    top, height = browser.execute_script(
        "return [document.querySelector(':target').getBoundingClientRect().top, innerHeight]"
    )
    assert 0 < top < height < browser.execute_script("return scrollY") + top

    browser.execute_script("scrollTo(0, 0)")
    card = all_of(".card.proved")[0]
    for is_open in (False, True, False):
        assert card.is_displayed() == is_open
        all_of("label.proved")[0].click()
