"""Make docs/pictures/page.png from a seeded game: `python -m benchmarks.screenshot`. It needs Chromium."""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.pages import page_of, until_a_lay

PICTURE = Path(__file__).parent.parent / "docs" / "pictures" / "page.png"


def main() -> None:
    _, chronicle = until_a_lay("1830", tiles=24)
    picture = Image.new("RGB", (1280 + 24 + 390, 760), "white")
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for left, width, scheme in ((0, 1280, "light"), (1280 + 24, 390, "dark")):
            page = browser.new_page(viewport={"width": width, "height": 760}, color_scheme=scheme, has_touch=bool(left))
            page.set_content(page_of(chronicle))
            page.wait_for_selector("body.ready")
            for part in (".due", ".sites button", "[data-try]") if left else ():
                page.locator(part).first.click()
            picture.paste(Image.open(io.BytesIO(page.screenshot())), (left, 0))
    picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
