"""Finding a file's texture, and saying why when there is none."""

import base64
import gzip
import zlib

import numpy as np
import pytest

import notebook_particles as nbp

from .builders import Folder, embedded, flat, image_bytes, text

GREEN, BLUE = flat((0, 200, 0, 128)), flat((0, 0, 200, 255))


def texture(effect):
    return effect.layers[0].texture.pixels


def put(folder, name, data):
    (folder.path / name).parent.mkdir(parents=True, exist_ok=True)
    (folder.path / name).write_bytes(data)


@pytest.mark.parametrize("format", ["PNG", "TIFF"])
@pytest.mark.parametrize("compress", [gzip.compress, zlib.compress, bytes])
def test_an_embedded_image_is_known_by_its_bytes(folder, suffix, compress, format):
    wrapped = base64.encodebytes(compress(image_bytes(GREEN, format))).decode().replace("=", "")
    assert np.array_equal(texture(folder.load(suffix, textureImageData=wrapped)), GREEN)


def test_a_plist_may_embed_its_image_as_data(folder):
    effect = folder.load(".plist", textureImageData=gzip.compress(image_bytes(GREEN)))
    assert np.array_equal(texture(effect), GREEN)


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("spark.png", "spark.png"),
        ("SPARK.PNG", "Spark.png"),
        ("art\\fx\\spark.png", "Art/FX/spark.png"),
        ("C:\\Users\\someone\\spark.png", "spark.png"),
        ("../textures/spark.png", "spark.png"),
        ("e\u0301tincelle.png", "\u00e9tincelle.png"),
    ],
)
def test_a_named_image_is_found_beside_the_file(folder, suffix, name, file):
    put(folder, file, image_bytes(GREEN))
    assert np.array_equal(texture(folder.load(suffix, textureFileName=name, textureImageData="")), GREEN)


@pytest.mark.parametrize(("suffix", "expected"), [(".plist", GREEN), (".pex", BLUE)])
def test_cocos_prefers_the_named_image_and_sparrow_the_embedded(folder, suffix, expected):
    put(folder, "spark.png", image_bytes(GREEN))
    assert np.array_equal(
        texture(folder.load(suffix, textureImageData=embedded(image_bytes(BLUE)))), expected
    )


@pytest.mark.parametrize(
    "name", ["../other.png", "..\\other.png", "{above}/other.png", "link.png", "up/other.png"]
)
def test_a_name_never_leads_out_of_the_files_folder(folder, suffix, name):
    put(folder, "other.png", image_bytes(GREEN))
    inner = Folder(folder.path / "inner")
    inner.path.mkdir()
    (inner.path / "link.png").symlink_to(folder.path / "other.png")
    (inner.path / "up").symlink_to(folder.path)
    with pytest.raises(ValueError, match="is missing"):
        inner.load(suffix, textureFileName=name.format(above=folder.path), textureImageData=None)


GOOD = embedded(image_bytes(np.random.default_rng(0).integers(0, 256, (16, 16, 4))))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "is missing"),
        (GOOD[:400], "is damaged: its data ends early"),
        (GOOD[:200] + GOOD[204:], "is damaged"),
        (embedded(b"not an image"), "is damaged"),
        (embedded(image_bytes(GREEN)[:45]), "is damaged"),
    ],
    ids=["missing", "cut", "gap", "not an image", "cut image"],
)
def test_a_bad_texture_is_an_error_that_names_it_and_the_way_out(folder, suffix, data, cause):
    with pytest.raises(ValueError, match=rf"effect\{suffix}: .*'spark\.png' {cause}.*texture="):
        folder.load(suffix, textureImageData=data)
    assert np.array_equal(texture(nbp.load(folder.path / f"effect{suffix}", texture=GREEN)), GREEN)


def test_a_damaged_named_image_is_not_replaced_by_the_embedded_one(folder):
    put(folder, "spark.png", b"rubbish")
    with pytest.raises(ValueError, match=r"'spark\.png' is damaged.*texture="):
        folder.load(".plist")


def test_a_file_with_no_texture_at_all_can_take_a_built_in(folder, suffix):
    bare = text(suffix, textureFileName=None, textureImageData=None)
    with pytest.raises(ValueError, match=r"names no texture.*texture="):
        folder.load_bytes("bare" + suffix, bare)
    assert folder.load_bytes("bare" + suffix, bare, texture="star").layers[0].texture == "star"


@pytest.mark.parametrize("name", ["texture.png", None])
def test_a_missing_texture_suggests_the_image_that_is_named_like_the_file(folder, suffix, name):
    put(folder, "effect.png", image_bytes(GREEN))
    with pytest.raises(ValueError) as refusal:
        folder.load(suffix, textureFileName=name, textureImageData=None)
    assert f"texture={str(folder.path / 'effect.png')!r}" in str(refusal.value)


def test_a_damaged_image_is_not_suggested_in_its_own_place(folder, suffix):
    put(folder, "effect.png", b"rubbish")
    with pytest.raises(ValueError, match=r"is damaged.*with texture=\.$"):
        folder.load(suffix, textureFileName="effect.png", textureImageData=None)
