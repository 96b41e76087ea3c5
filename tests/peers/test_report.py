"""The pages of `skywright audit` and `skywright fly`, opened from disk in Chromium, and their JUnit files."""

import io
import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageChops
from playwright.sync_api import Locator, Page, expect, sync_playwright
from support import Scratch, ron

# It would run a script, or end an attribute or an element, wherever it was not escaped.
MARKUP = """"'></script></style><img src=x onerror="document.title='ran'"> &amp; 世界"""
TOWN = f"""World(name: {ron(MARKUP)}), Overmap(kind: "paved", shape: Rect(0, 0, 8, 8)),
    EditType(type: "person", name: {ron(MARKUP)}), Paint(tile: "cobbles", shape: Rect(32, 32, 160, 96)),
    Settings(costs: (sprite_us: 2.0, dot_us: 0.3),
             targets: {{{ron(MARKUP)}: (screen: (640, 360), limit_ms: 2.25),
                       "desktop": (screen: (1920, 1080), limit_ms: 9.0)}}),
    FlightPath(name: {ron(MARKUP)}, speed: 100.0, points: [(60, 60, 2.0), (160, 60, 2.0)])"""
CROWD = 'Entity(type: "person", at: Rect(96, 80, 32, 32))'
HOLE = 'Paint(tile: "sky", shape: Rect(157, 57, 7, 7))'


def shot(element: Locator) -> Image.Image:
    return Image.open(io.BytesIO(element.screenshot())).convert("RGB")


def hot_pixels(element: Locator) -> int:
    """How many have the colour of a view that is over budget."""
    red, green, _ = shot(element).split()
    return sum(ImageChops.subtract(red, green).histogram()[130:])


class Report(Scratch):
    def setUp(self) -> None:
        super().setUp()
        self.skywright("new", "town", "--seed", 1, "--size", "8x8")
        self.apply(TOWN)

    def apply(self, edits: str) -> None:
        (self.folder / "edits.ron").write_text(f"[{edits}]", encoding="utf-8")
        self.skywright("apply", "town", "edits.ron")

    def open_alone(self, report: Path) -> Page:
        """Opens a copy of a page that has nothing beside it, and expects no error and no request."""
        alone = Path(shutil.copy(report, self.folder / "alone.html"))
        playwright = self.enterContext(sync_playwright())
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        self.addCleanup(browser.close)
        page = browser.new_context(offline=True, viewport={"width": 1280, "height": 1000}).new_page()
        complaints: list[str] = []
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("request", lambda request: complaints.append(request.url) if request.url != alone.as_uri() else None)
        self.addCleanup(lambda: self.assertEqual(complaints, []))
        page.goto(alone.as_uri())
        expect(page.locator("h1")).to_have_text(MARKUP)
        self.assertTrue(page.title().startswith(MARKUP))
        return page

    def assert_wipes(self, wipe: Locator) -> None:
        """At one end of its slider it shows the hole in its middle, and at the other end the cobbles."""
        middles = []
        for key in ["Home", "End"]:
            wipe.get_by_role("slider").press(key)
            picture = shot(wipe)
            x, y = picture.width // 2 + 30, picture.height // 2 + 30
            middles.append(picture.crop((x, y, x + 20, y + 20)).resize((1, 1)))
        self.assertGreater(max(ImageChops.difference(*middles).getpixel((0, 0))), 30)

    def test_an_audit_against_a_baseline(self) -> None:
        self.apply(CROWD)
        self.skywright("audit", "town", "--out", "old", "--report-only")
        self.apply(HOLE)
        record = json.loads(
            self.skywright("audit", "town", "--out", "new", "--baseline", "old", "--report-only", "--json")
        )
        page = self.open_alone(self.folder / "new/report.html")
        expect(page.locator("header")).to_contain_text(record["adapter"])
        expect(page.locator(".verdict")).to_have_text("Failed")
        expect(page.locator("#n1 h3")).to_have_text(record["findings"][0]["message"])

        land = page.locator(".map")
        expect(page.locator("output:visible")).to_have_text("2.99 floors")
        over = hot_pixels(land)
        page.locator("#altitude").press("End")
        expect(page.locator("output:visible")).to_have_text("10 floors")
        self.assertGreater(over, 3 * hot_pixels(land))
        page.locator("#altitude").fill("3")
        page.locator("#target").select_option("1")
        self.assertGreater(over, 3 * hot_pixels(land))
        width = shot(land).width
        page.locator("#zoom").fill("1")
        self.assertAlmostEqual(land.evaluate("map => map.offsetWidth"), 2 * width, delta=4)

        page.locator(".pin", has_text="2").click()
        expect(page.locator("article:target")).to_contain_text("the ground has a hole")
        self.assert_wipes(page.locator("#n2 .wipe"))
        page.locator("#n2 button").click()
        self.assertIn(record["findings"][1]["view"], page.evaluate("getSelection().toString()"))
        page.get_by_role("checkbox", name="hole").uncheck()
        expect(page.locator("article:visible, .pin:visible")).to_have_count(2)

        suites = ElementTree.parse(self.folder / "new/junit.xml").getroot()
        self.assertEqual([suites.get(key) for key in ["tests", "failures", "skipped"]], ["7", "1", "1"])
        self.assertIn(MARKUP, suites.find(".//skipped").get("message"))

    def test_a_compared_flight(self) -> None:
        fly = ["fly", "town", "--path", MARKUP, "--size", "640x360", "--fps", 1, "--no-avatar"]
        self.skywright(*fly, "--out", "old")
        self.apply(HOLE)
        self.skywright(*fly, "--out", "new", "--compare", "old", status=1)
        page = self.open_alone(self.folder / "new/report.html")
        expect(page.locator("article")).to_have_count(1)
        expect(page.locator("article h3")).to_contain_text("of its pixels differ")
        self.assert_wipes(page.locator("#n1 .wipe"))
        expect(page.locator(".chart polyline")).to_have_count(2)
        self.assertEqual(ElementTree.parse(self.folder / "new/junit.xml").getroot().get("failures"), "1")
