"""Draws assets/desktop/skywright.png: three floors of a city under a flyer. It needs Pillow."""

from pathlib import Path

from PIL import Image, ImageDraw

SIDE, FINE = 256, 4

picture = Image.new("RGBA", (SIDE * FINE, SIDE * FINE))
pen = ImageDraw.Draw(picture)


def polygon(points: list[tuple[int, int]], colour: str) -> None:
    pen.polygon([(x * FINE, y * FINE) for x, y in points], colour)


pen.rounded_rectangle([8 * FINE, 8 * FINE, 248 * FINE, 248 * FINE], 52 * FINE, "#1c2640")
for y, top, edge in [(182, "#3a4b78", "#2b385c"), (154, "#3f7fc0", "#2d5d91"), (126, "#5cb3ff", "#3f8fd6")]:
    polygon([(40, y), (216, y), (216, y + 10), (128, y + 50), (40, y + 10)], edge)
    polygon([(40, y), (128, y - 40), (216, y), (128, y + 40)], top)
polygon([(104, 130), (158, 112), (136, 144), (128, 133)], "#3f8fd6")
polygon([(78, 70), (190, 30), (144, 100), (128, 76)], "#ffd54a")
polygon([(190, 30), (144, 100), (128, 76)], "#f0a92e")
target = Path(__file__).parents[1] / "desktop/skywright.png"
picture.resize((SIDE, SIDE), Image.Resampling.LANCZOS).save(target, optimize=True)
