"""Files as people save them, and files that are broken."""

import plistlib
import re
import struct
import subprocess
import sys
import tracemalloc
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from .builders import BUSY, ORBITS, PLAIN, WHITE, Folder, embedded, image_bytes, same_effect, text


def _names(change):
    pattern = r"(?<=<key>)\w+|(?<=  <)\w+(?= )|\b(?:value|x|y|red|green|blue|alpha|name|data)(?==\")"
    return lambda xml: re.sub(pattern, lambda name: change(name[0]), xml)


SAVED = {
    "byte-order mark": lambda xml: xml.encode("utf-8-sig"),
    "UTF-16, declared": lambda xml: xml.replace("UTF-8", "UTF-16").encode("utf-16"),
    "UTF-16, declared as UTF-8": lambda xml: xml.encode("utf-16"),
    "UTF-16, big-endian": lambda xml: f"\ufeff{xml}".encode("utf-16-be"),
    "Latin-1": lambda xml: (xml.replace("UTF-8", "ISO-8859-1") + "<!-- é -->").encode("latin-1"),
    "CRLF": lambda xml: xml.replace("\n", "\r\n"),
    "blank first line": lambda xml: "\n  " + xml,
    "mark, then a blank line": lambda xml: ("\r\n" + xml).encode("utf-8-sig"),
    "no declaration": lambda xml: xml.split("\n", 1)[1],
    "lower-case keys": _names(str.lower),
    "upper-case keys": _names(str.upper),
    "numbers as strings": lambda xml: re.sub(r"\b(real|integer)>", "string>", xml),
    "fractions as integers": lambda xml: xml.replace("real>", "integer>"),
    "decimal commas": lambda xml: re.sub(r"(?<=\d)\.(?=\d+(</real|\"[ /](?!enc)))", ",", xml),
    "padded numbers": lambda xml: xml.replace("<real>", "<real>\n ").replace('value="', 'value=" '),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_saved_another_way_is_the_same_effect(folder, suffix, way):
    other = folder.load_bytes("OTHER" + suffix.upper(), SAVED[way](text(suffix, **BUSY)))
    assert same_effect(other, folder.load(suffix, **BUSY))


def test_a_binary_plist_is_the_same_effect(folder):
    binary = folder.load_bytes("b.plist", plistlib.dumps(PLAIN | BUSY, fmt=plistlib.FMT_BINARY))
    assert same_effect(binary, folder.load(".plist", **BUSY))


def test_absent_keys_are_zero_and_unused_ones_do_no_harm(folder, suffix):
    zeros = dict.fromkeys(BUSY.keys() - PLAIN.keys(), 0)
    assert same_effect(folder.load(suffix, **zeros, maxRadius="NaN", blendAdditive=True), folder.load(suffix))


def test_a_comma_before_three_digits_is_decimal_only_if_the_file_has_other_decimal_commas(folder, suffix):
    with pytest.raises(ValueError, match=r"speed.* '1,250', which may mean 1\.250 or 1250"):
        folder.load(suffix, speed="1,250")
    assert folder.load(suffix, speed="1,250", angle="0,5").layers[0].velocity.speed == 1.25


def test_starlings_usual_spelling_wins_but_a_true_conflict_is_an_error(folder):
    def with_element(element):
        return folder.load_bytes("a.pex", text(".pex").replace("  <duration", f"{element}<duration"))

    assert with_element('<particleLifespan value="9"/>').layers[0].lifetime == 2
    with pytest.raises(ValueError, match=r"is 2\.0, but <particleLifeSpan value> is 9\.0|is 9\.0, but"):
        with_element('<particleLifeSpan value="9"/>')
    with pytest.raises(ValueError, match="<speed> has none of its attributes: value"):
        with_element("<speed>90</speed>")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"speed": "fast"}, "speed must be a number, got 'fast'"),
        ({"speed": [1, 2]}, "speed must be a number, got a value of type list"),
        ({"speed": True}, "speed must be a number"),
        ({"angle": float("nan")}, "angle must be finite"),
        ({"textureFileName": ["a.png"]}, "textureFileName must be text"),
        ({"emitterType": 2}, "emitterType must be 0 .* or 1"),
        ({"maxParticles": -5}, "maxParticles cannot be negative"),
        ({"maxParticles": 10**9}, "limit is 10,000,000. Lower maxParticles"),
        ({"duration": 1e8}, "set duration to -1"),
        ({"blendFuncDestination": 776}, "blendFuncDestination must be a GL blend factor"),
        ({"maxParticles": None, "frames": {}}, "a sprite sheet, not a particle effect"),
    ],
)
def test_a_bad_value_is_named(folder, keys, message):
    with pytest.raises(ValueError, match=rf"effect\.plist: .*{message}"):
        folder.load(".plist", **keys)


def test_one_format_under_the_others_suffix_is_refused(folder):
    with pytest.raises(ValueError, match="not a pex file"):
        folder.load_bytes("a.pex", text(".plist"))
    with pytest.raises(ValueError, match="not a particle effect"):
        folder.load_bytes("a.plist", text(".pex"))


@pytest.mark.parametrize(("kept", "message"), [(0, "is empty"), (0.5, "is damaged"), (0.99, "is damaged")])
def test_a_truncated_file_is_refused(folder, suffix, kept, message):
    whole = text(suffix)
    with pytest.raises(ValueError, match=message):
        folder.load_bytes("cut" + suffix, whole[: int(kept * len(whole))])


def test_a_file_of_endless_tags_is_refused_unparsed(folder, suffix):
    with pytest.raises(ValueError, match="over 100,000 tags"):
        folder.load_bytes("a" + suffix, "<array>" * 200_000)


def test_entities_are_refused_before_they_expand(folder, suffix):
    entities = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    body = re.sub(r"\A(<[?!].*\n)+", "", text(suffix)).replace("spark.png", "&e9;")
    with pytest.raises(ValueError, match="entity declarations are not supported"):
        folder.load_bytes("a" + suffix, f"<!DOCTYPE root [{entities}]>{body}")


def test_a_texture_that_inflates_past_the_limit_is_refused_in_little_memory(folder):
    squeezer = zlib.compressobj()
    head, piece = (squeezer.compress(bytes(2**20)) + squeezer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="inflates past the limit"):
            folder.load(".plist", textureImageData=head + piece * 1000)
        assert tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()


def test_an_embedded_image_that_claims_a_huge_size_is_refused_undecoded(folder):
    png = image_bytes(WHITE)
    header = b"IHDR" + struct.pack(">II", 8000, 8000) + png[24:29]
    claimed = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    with pytest.raises(ValueError, match="8,000 x 8,000 pixels, and the limit"):
        folder.load(".plist", textureImageData=embedded(claimed))


def test_loading_needs_no_gl(folder):
    folder.load(".pex", **BUSY)
    script = "import sys; sys.modules['moderngl'] = None; import notebook_particles as n; n.load(sys.argv[1])"
    subprocess.run([sys.executable, "-c", script, folder.path / "effect.pex"], check=True)


GOOD = [
    ("a.plist", text(".plist", **BUSY).encode()),
    ("a.plist", plistlib.dumps(PLAIN | BUSY, fmt=plistlib.FMT_BINARY)),
    ("a.pex", text(".pex", **BUSY).encode()),
]
KEYS = [*(PLAIN | BUSY | ORBITS), "emissionRate", "yCoordFlipped", "rotationIsDir", "configName"]
NUMBERS = st.sampled_from([0, 1, -1, 1e-30, 1e-9, 1e-3, 0.5, 360, 1e4, 1e9, -1e9]) | st.floats(-1e3, 1e3)


@pytest.fixture(scope="module")
def shared_folder(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("mutated"))


def loads_or_is_refused(folder, name, data):
    try:
        folder.load_bytes(name, data)
    except ValueError as error:
        assert type(error) is ValueError
        assert str(error).startswith("Cannot load")


@settings(max_examples=300)
@given(st.sampled_from(GOOD), st.floats(0, 1), st.integers(0, 4), st.binary(max_size=4))
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_mutated_bytes_give_an_effect_or_our_error(shared_folder, good, place, cut, inserted):
    name, data = good
    at = int(place * len(data))
    loads_or_is_refused(shared_folder, name, data[:at] + inserted + data[at + cut :])


@settings(max_examples=200)
@given(
    st.sampled_from([".plist", ".pex"]),
    st.dictionaries(
        st.sampled_from(KEYS), NUMBERS | st.sampled_from([None, "", "x", "1,5", True]), max_size=4
    ),
)
@pytest.mark.filterwarnings("ignore::UserWarning", "error::RuntimeWarning")
def test_mutated_values_give_an_effect_or_our_error(shared_folder, suffix, changes):
    loads_or_is_refused(shared_folder, "a" + suffix, text(suffix, **BUSY | changes))
