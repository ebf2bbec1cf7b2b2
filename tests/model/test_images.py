"""Images as people have them give the colours that an image viewer shows."""

import io
import json
import struct
import tracemalloc
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms

import notebook_particles as nbp
from notebook_particles.model.appearance.images import frame_pixels, open_image

DATA = Path(__file__).parents[2] / "../shared/data"
RGBA = np.random.default_rng(0).integers(1, 256, (3, 5, 4), dtype=np.uint8)


def pixels(source):
    return nbp.Emitter(texture=source).texture.pixels


def encoded(image, format, **options):
    file = io.BytesIO()
    (image if isinstance(image, Image.Image) else Image.fromarray(image)).save(file, format, **options)
    return file.getvalue()


def png(width, height, depth, color_type, row, **chunks):
    """Written by hand, for the kinds that Pillow cannot save."""
    header = struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, 0)
    parts = {"IHDR": header, **chunks, "IDAT": zlib.compress(b"\0" + row), "IEND": b""}
    named = [name.encode() + data for name, data in parts.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in named
    )


def words(*numbers):
    return struct.pack(f">{len(numbers)}H", *numbers)


@pytest.mark.parametrize("format", ["PNG", "TIFF", "WEBP", "TGA"])
def test_a_lossless_file_keeps_every_value(format):
    assert np.array_equal(pixels(encoded(RGBA, format, lossless=True)), RGBA)


def test_every_kind_of_source_gives_the_same_pixels(tmp_path, monkeypatch):
    path = tmp_path / "étincelle 火.PNG"
    path.write_bytes(data := encoded(RGBA, "PNG"))
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    with path.open("rb") as file, Image.open(path) as image:
        file.read()
        for source in (path, str(path), f"~/{path.name}", data, bytearray(data), file, image, image, RGBA):
            assert np.array_equal(pixels(source), RGBA)
        assert not file.closed


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (png(2, 1, 8, 3, b"\0\1", PLTE=bytes(range(6)), tRNS=b"\x80"), [(0, 1, 2, 128), (3, 4, 5, 255)]),
        (png(2, 1, 8, 4, b"\x10\x20\x30\x40"), [(16, 16, 16, 32), (48, 48, 48, 64)]),
        (png(2, 1, 1, 0, b"\x40", tRNS=words(0)), [(0, 0, 0, 0), (255, 255, 255, 255)]),
        (png(2, 1, 2, 0, b"\x60", tRNS=words(1)), [(85, 85, 85, 0), (170, 170, 170, 255)]),
        (png(2, 1, 4, 0, b"\xf1", tRNS=words(15)), [(255, 255, 255, 0), (17, 17, 17, 255)]),
        (png(2, 1, 16, 0, words(0x4040, 0x4041), tRNS=words(0x4040)), [(64, 64, 64, 0), (64, 64, 64, 255)]),
        (png(1, 1, 16, 4, words(0x4040, 0x8080)), [(64, 64, 64, 128)]),
        (
            png(2, 1, 16, 2, words(*[0x4040] * 3, *[0x8080] * 3), tRNS=words(*[0x4040] * 3)),
            [(64, 64, 64, 0), (128, 128, 128, 255)],
        ),
    ],
    ids=["palette", "grey and alpha", "1-bit", "2-bit", "4-bit", "16-bit", "16-bit alpha", "16-bit colour"],
)
def test_png_transparency_of_every_kind_is_kept(data, expected):
    assert np.array_equal(pixels(data), [expected])


@pytest.mark.parametrize(
    ("dtype", "white", "format"),
    [
        ("<u2", 65535, "PNG"),
        (">u2", 65535, "TIFF"),
        ("i4", 65535, "TIFF"),
        ("f4", 1, "TIFF"),
        ("u1", 255, "BMP"),
    ],
)
def test_deep_grey_is_scaled_and_not_clipped(dtype, white, format):
    grey = (np.array([[0, 0.2, 1]]) * white).astype(dtype)
    assert pixels(encoded(grey, format))[0, :, 0].tolist() == [0, 51, 255]


def tiff_of_twelve_bits(first, second):
    tags = {256: 2, 257: 1, 258: 12, 259: 1, 262: 1, 273: 8, 279: 3}
    directory = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    samples = (first << 12 | second).to_bytes(3, "big")
    return b"II*\0\x0c\0\0\0" + samples + b"\0" + struct.pack("<H", len(tags)) + directory + bytes(4)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"P5 2 1 65535\n" + struct.pack(">2H", 100, 255), [0, 1]),
        (b"P2 2 1 65535\n100 255\n", [0, 1]),
        (b"P5 2 1 1023\n" + struct.pack(">2H", 0, 3), [0, 1]),
        (b"P5 2 1 1023\n" + struct.pack(">2H", 341, 1023), [85, 255]),
        (tiff_of_twelve_bits(1365, 4095), [85, 255]),
    ],
)
def test_white_is_what_the_file_says_however_dark_the_picture(data, expected):
    assert pixels(data)[0, :, 0].tolist() == expected


def test_a_huge_array_is_refused_before_it_is_read():
    class OnDisk:
        shape = (100_000, 200_000, 4)

        def __array__(self, *args, **options):
            raise MemoryError

    for array in (OnDisk(), np.broadcast_to(0.5, OnDisk.shape)):
        for take in (pixels, nbp.SpriteSheet, nbp.Emitter.from_image):
            with pytest.raises(
                ValueError, match="200,000 x 100,000 pixels, and the limit is 1 to 80,000,000"
            ):
                take(array)


def test_a_large_float_array_is_converted_without_a_copy_in_floats():
    array = np.broadcast_to(np.linspace(0, 1, 6000)[:, None], (6000, 4000))
    tracemalloc.start()
    try:
        with open_image(array, "image") as image:
            assert tracemalloc.get_traced_memory()[1] < 2 * array.size
            assert [image.getpixel((9, row)) for row in (0, 2000, 5999)] == [0, 85, 255]
    finally:
        tracemalloc.stop()


def test_cmyk_cyan_is_cyan():
    cyan = encoded(Image.new("CMYK", (8, 8), (255, 0, 0, 0)), "JPEG")
    assert pixels(cyan)[4, 4] == pytest.approx([0, 255, 255, 255], abs=2)


def test_a_colour_profile_is_applied_and_a_damaged_one_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    image = Image.new("RGBA", (1, 1), (200, 100, 0, 77))
    assert pixels(encoded(image, "PNG", icc_profile=swapped))[0, 0] == pytest.approx([0, 100, 200, 77], abs=1)
    assert pixels(encoded(image, "PNG", icc_profile=b"rubbish"))[0, 0].tolist() == [200, 100, 0, 77]


@pytest.mark.parametrize("format", ["JPEG", "TIFF", "WEBP"])
def test_a_photo_taken_sideways_is_turned_upright(format):
    stored, exif = np.zeros((16, 32, 3), np.uint8), Image.Exif()
    stored[:, :16], exif[0x0112] = 255, 6  # Orientation 6: the stored left edge is the top.
    upright = pixels(encoded(stored, format, exif=exif))
    assert upright.shape == (32, 16, 4)
    assert upright[[4, 28], 8, 0] == pytest.approx([255, 0], abs=3)


def test_a_large_photo_is_shrunk_to_fit_with_its_shape_and_colour():
    shrunk = pixels(encoded(Image.new("RGB", (6000, 4000), (200, 100, 50)), "JPEG"))
    assert shrunk.shape == (1365, 2048, 4)
    assert shrunk[700, 1000] == pytest.approx([200, 100, 50, 255], abs=2)


def test_a_frame_can_be_had_at_full_size():
    with open_image(np.zeros((2, 5000), bool), "sheet") as image:
        assert frame_pixels(image, shrink=False).shape == (2, 5000, 4)


def test_shrinking_brings_no_colour_out_of_clear_pixels():
    stripes = np.tile(np.array([[255, 0, 0, 255], [0, 255, 0, 0]], np.uint8), (4, 2048, 1))
    assert pixels(stripes)[1, 1000] == pytest.approx([255, 0, 0, 128], abs=2)


def test_one_pixel_draws_a_square_of_its_colour():
    emitter = nbp.Emitter(count=1, size=20, texture=encoded(Image.new("RGB", (1, 1), (10, 200, 90)), "GIF"))
    assert (np.asarray(nbp.Effect(emitter).render(0))[232:248, 312:328] == (10, 200, 90, 255)).all()


@pytest.mark.parametrize(
    ("array", "expected"),
    [
        (np.array([[True]]), (255, 255, 255, 255)),
        (np.array([[1]]), (255, 255, 255, 255)),
        (np.array([[1]], np.uint8), (1, 1, 1, 255)),
        (np.array([[[51]]]), (51, 51, 51, 255)),
        (np.array([[[0.2, 1 + 1e-7]]]), (51, 51, 51, 255)),
        (np.array([[[1, 0.2, 0]]], np.float16), (255, 51, 0, 255)),
        (np.array([[[65535, 13107, 0]]], ">u2"), (255, 51, 0, 255)),
    ],
)
def test_an_arrays_dtype_says_what_white_is(array, expected):
    assert tuple(pixels(array)[0, 0]) == expected


def test_an_array_in_any_order_is_copied():
    array = np.asfortranarray(RGBA[::-1])[::-1]
    stored = pixels(array)
    array[:] = 0
    assert np.array_equal(stored, RGBA)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("no/such.png", r"'no/such\.png': No such file"),
        ("https://example.invalid/a.png", "addresses are not fetched"),
        (b"<svg/>", "not in a format that Pillow reads"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n%%EndComments\n", "PostScript"),
        (encoded(RGBA, "PNG")[:70], "truncated"),
        (png(9000, 9000, 8, 6, b""), "9,000 x 9,000 pixels, and the limit"),
        (np.full((2, 2), 255.0), "run from 0 to 1, got 255"),
        (np.full((2, 2), np.nan), "got nan"),
        (np.zeros((3, 8, 8)), "channels last"),
        (np.zeros((0, 8)), r"got \(0, 8\)"),
        (np.array(5), r"got \(\)"),
        (io.StringIO("a"), "mode 'rb'"),
        (5, "takes a path"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_image_is_refused_with_its_cause(source, message):
    with pytest.raises((ValueError, TypeError), match=rf"Emitter\.texture.*{message}"):
        pixels(source)


FILES = [encoded(RGBA[..., :3], format) for format in ("PNG", "JPEG", "GIF", "TIFF", "WEBP")]


@settings(max_examples=150)
@given(st.sampled_from(FILES), st.floats(0, 1), st.binary(min_size=1, max_size=2))
@pytest.mark.filterwarnings("ignore")
def test_a_mutated_file_gives_pixels_or_our_error(data, place, noise):
    at = int(place * len(data))
    try:
        assert pixels(data[:at] + noise + data[at + len(noise) :]).shape[2] == 4
    except ValueError as error:
        assert "cannot read the image" in str(error)


@pytest.mark.outside_data
def test_pngsuite_images_have_their_published_values():
    paths = sorted(DATA.glob("pngsuite/*.png"))
    assert len(paths) >= 10
    for path in paths:
        published = np.array(json.loads(path.with_suffix(".json").read_text()))
        rounding = 1 if "16" in path.name else 0
        assert np.abs(pixels(path).ravel() - published).max() <= rounding, path.name


@pytest.mark.outside_data
def test_a_cmyk_photo_matches_its_rgb_twin():
    cmyk, rgb = (pixels(DATA / f"images/pil_sample_{mode}.jpg").astype(int) for mode in ("cmyk", "rgb"))
    assert np.abs(cmyk - rgb).mean() < 5
