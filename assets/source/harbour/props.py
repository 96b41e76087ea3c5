"""Small things: what rules scatter, and what stands about the quay."""

from tileset.arrays import Colour
from tileset.canvas import Canvas, moved
from tileset.palette import tone

from . import parts as p
from .landmarks import crown
from .parts import FRAMES, SIDE, laid_out, picture, shadowed

TUFT = "..g....... G.g....... .GG..g..g. ......g.G. ......GG.."
REEDS = """..T....... ..T...T... ..T...T..g g.G...T..G G.G.g.G.G. .GG.G.G.G. .GGG.GGG.. ..GG.GG... ..GGGGG..."""
SHELLS = "..ww...... .woow..... .oooo..... .......Y.. ......YYY. .....YYyYY ......Y.Y."
CABBAGE = "..GGGG.. .GgggGG. GggwggGG GgwgggGG GGgggGGG .GGGGGG. ..GGGG.."
BARREL = """..######.. .#pppppp#. #pPPPPPPp# #pPPPPPPp# #TppppppT# #STTTTTTS# #pSSSSSSP# #ppPppPPT#
#SpPppPPS# #pSSSSSST# .#pPppPP#. ..######.."""
CRATE = """############ #pppppppppp# #pTTTTTTTTp# #pTPPPPPPTp# #pTTTTTTTTp# #pppppppppp# #TTTTTTTTTT# #PpPPPPPPpT#
#PTpppppTPT# #PpPPPPPPpT# #TTTTTTTTTT# ############"""
FISH = """############## #pppppppppppp# #pTwsS#TwsSTp# #pwssSSwssSSp# #pTTwsS#TwsSp# #pSwssSSwssSp# #pppppppppppp#
#TTTTTTTTTTTT# ##############"""
POST = ".####. #pppp# #pPPp# #TppT# #PTTT# #yyYY# #PPTT# .####."
BENCH = """############## #pppppppppppp# #PPPPPPPPPPPP# ############## #pppppppppppp# #pppppppppppp# #PPPPPPPPPPPP#
############## .#T#......#T#."""
ROCK = "...####..... ..#swss##... .#swssssS#.. #ssssssSSS#. #SssssSSSSS# #SSSSSSSSSS# .##########."
TUB = """..o.g.w... .gorgwyg.. gGgoGgwGog .GrGgGoGg. .########. .#pppppP#. .#SSSSSS#. ..#ppPP#.. ..######.."""
BUOY = "...##... ..#yy#.. ..#rR#.. .#wwwW#. .#rrrR#. #rrrRRR# w######w .wwwwww."


def flowers(colour: Colour) -> Canvas:
    c = Canvas(SIDE)
    for x, y in ((3, 4), (11, 6), (6, 11)):
        c.fill(c.box(x, y + 2, 1, 2) | c.box(x + 1, y + 2, 1, 1), p.LEAVES[1])
        c.fill(c.box(x - 1, y, 3, 1) | c.box(x, y - 1, 1, 3), colour).fill(c.box(x, y, 1, 1), tone(p.GOLD, -1))
    return c


def bush(has_berries: bool) -> Canvas:
    c = crown(Canvas(SIDE), ((8, 6, 5), (5, 9, 4.5), (11, 9, 4.5)), p.LEAVES)
    for x, y in ((4, 8), (8, 4), (10, 9)) if has_berries else ():
        c.fill(c.box(x, y, 2, 2), p.ROSE).fill(c.box(x, y, 1, 1), p.FOAM)
    return shadowed(c)


def wave(frame: int) -> Canvas:
    c = Canvas(SIDE)
    crest = c.disc(7 + frame, 10, (3, 5, 6, 6)[frame], 3) & (c.y < 10)
    return c.fill(crest & ~moved(crest, 0, 1), p.FOAM, (0.3, 0.8, 0.55, 0.15)[frame])


def buoy(frame: int) -> Canvas:
    return picture(BUOY + " ........ ........" * frame)


def awning(colour: Colour) -> Canvas:
    c = Canvas(SIDE)
    cloth = (c.y < 10) | ((c.y == 10) & (c.x % 4 % 3 > 0))
    c.fill(cloth, p.CHALK).fill(cloth & (c.x // 4 % 2 == 0), colour).shade(c.y < 2, -1.2).shade(cloth & (c.y > 7), -0.6)
    return shadowed(c, c.y < 13)


def lamp(frame: int) -> Canvas:
    c = Canvas(SIDE, 2 * SIDE)
    c.fill(c.strip(14, 2, 12) | c.strip(25, 4, 3) | c.strip(5, 8, 10, 2) | c.strip(3, 2, 3), p.INK)
    c.fill(c.strip(8, 6, 5), p.GOLD).fill(c.strip(8 + frame, 4 - 2 * frame, 4 - frame), p.FLAME)
    return shadowed(c, c.disc(10, 27.5, 4, 2))


def sheet() -> Canvas:
    plants = [picture(TUFT), flowers(p.FOAM), flowers(p.GOLD), flowers(p.ROSE), picture(REEDS), picture(SHELLS)]
    things = [shadowed(picture(rows)) for rows in (CABBAGE, BARREL, CRATE, FISH, POST, BENCH, ROCK, TUB)]
    return laid_out(
        [
            [*plants, bush(False), bush(True)],
            things,
            [*(wave(frame) for frame in range(FRAMES)), buoy(0), buoy(1), awning(p.RED), awning(p.BLUE)],
            [lamp(0), lamp(1)],
        ]
    )
