from itertools import combinations

from PIL import Image, ImageChops

from firmware_host.games.why_you_lying.pictures import ANIMAL
from firmware_host.outputs.lettering import drawn
from tests import gallery


def test_every_screen_is_as_its_picture_in_the_docs():
    kept = {file.stem: Image.open(file).convert("1").tobytes() for file in gallery.FOLDER.glob("*.png")}
    now = {name: gallery.framed(pixels).tobytes() for name, pixels in gallery.screens().items()}
    changed = sorted(name for name in kept | now if kept.get(name) != now.get(name))
    assert not changed, "run `make screens`, and look at these before you commit them"


def test_any_two_animals_differ_in_a_quarter_of_their_pixels():
    for one, other in combinations(map(drawn, ANIMAL.values()), 2):
        assert one.size == (20, 20)
        assert ImageChops.logical_xor(one, other).histogram()[255] >= 100
