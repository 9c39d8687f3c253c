import base64
import io
import sys
import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from packs import sandbox
from packs.errors import PackError
from packs.models import Picture
from packs.pictures import picture_from, picture_from_upload, store_upload
from packs.renditions import rendition_url
from packs.svg import rasterise


def svg(body, prologue="", size='width="10" height="10" viewBox="0 0 10 10"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{prologue}<svg {spaces} {size}>{body}</svg>".encode()


def drawn(*sources):
    accepted = [picture_from_upload(source, "a.svg").data for source in sources]
    assert accepted == list(sources)
    return [Image.open(io.BytesIO(png)) for png in rasterise(sources)]


def embedded(image):
    image.save(file := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


@pytest.fixture(autouse=True)
def empty_cache(settings, tmp_path):
    settings.CACHE_DIR = tmp_path


@pytest.mark.parametrize(
    "body",
    [
        '<image href="neighbour.png"/>',
        '<image xlink:href="file:neighbour.png"/>',
        '<image href="https://pictures.invalid/a.png"/>',
        '<image href="#/../neighbour.png"/>',
        '<image href="data:image/png/../../neighbour.png"/>',
        '<image href="data:image/svg+xml,&lt;svg/&gt;"/>',
        '<filter id="f"><feImage href="neighbour.png"/></filter>',
        '<use href="neighbour.svg#a"/>',
        '<a href="#a"><image href="neighbour.png"/></a>',
    ],
)
def test_a_link_to_anything_else_is_refused(body):
    with pytest.raises(PackError, match="links to another file"):
        picture_from_upload(svg(body), "a.svg")


@pytest.mark.parametrize(
    "source",
    [
        svg("&a;", '<!DOCTYPE svg [<!ENTITY a SYSTEM "neighbour.txt">]>'),
        svg("&b;", '<!DOCTYPE svg [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>'),
        svg("&b;", '<!DOCTYPE svg [<!ENTITY a "aaaa"><!ENTITY b "&#38;a;">]>'),
        svg("&a;", '<!DOCTYPE svg [<!ENTITY a "<g/>">]>'),
        svg("", '<!DOCTYPE svg [<!ENTITY % a "">]>'),
        pytest.param(svg("&a;" * 4000, f'<!DOCTYPE svg [<!ENTITY a "{"a" * 4000}">]>'), id="long"),
        pytest.param(
            svg("<g/>" * 4000, f'<!DOCTYPE svg [<!ATTLIST g a CDATA "{"a" * 4000}">]>'),
            id="default",
        ),
        svg("").decode().encode("utf-16"),
        svg("<g>"),
        b"<notsvg/>",
        b"",
    ],
)
def test_what_is_not_plain_svg_is_refused(source):
    with pytest.raises(PackError, match="This is not"):
        picture_from_upload(source, "a.SVG")


def test_an_embedded_picture_has_the_usual_limit():
    body = f'<image href="{embedded(Image.new("1", (8000, 7501)))}"/>'
    with pytest.raises(PackError, match="60 megapixels"):
        picture_from_upload(svg(body), "a.svg")


def test_browsers_get_only_pixels_and_styles_read_no_file(db, client, tmp_path):
    (sheet := tmp_path / "red.css").write_text("rect { fill: red }")
    source = svg(
        f"<script>document.title = 'ran'</script><style>@import url({sheet});</style>"
        '<rect width="10" height="10" fill="#00f"/>'
        f'<image width="5" height="5" href="{embedded(Image.new("RGB", (4, 4), "lime"))}"/>'
    )
    answer = client.get(
        rendition_url((store_upload(SimpleUploadedFile("a.svg", source)).name,), 40)
    )
    assert answer["Content-Type"] == "image/webp" and b"script" not in answer.content
    image = Image.open(io.BytesIO(answer.content)).convert("RGB")
    assert image.getpixel((30, 30)) == pytest.approx((0, 0, 255), abs=12)
    assert image.getpixel((8, 8)) == pytest.approx((0, 255, 0), abs=12)


def test_one_that_cannot_be_drawn_is_not_stored(db):
    source = b'<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0"/>'
    with pytest.raises(PackError, match="cannot be drawn"):
        store_upload(SimpleUploadedFile("a.svg", source))
    assert not Picture.objects.exists()


def test_one_nested_deeply_enough_to_crash_the_renderer_never_reaches_it():
    with pytest.raises(PackError, match="too intricate"):
        picture_from_upload(svg("<g>" * 50_000 + "</g>" * 50_000), "a.svg")


def test_one_that_makes_the_renderer_panic_is_refused():
    stroke = f'fill="none" stroke="#000" stroke-width="{2**63}" stroke-linecap="round"'
    path = "M20 20C40 12 32 34 24 48 12 86 88 86 76 48 68 34 60 12 80 20M33 31H67M43 31V75M57 31V75"
    source = svg(f'<path {stroke} stroke-linejoin="round" d="{path}M36 89H64M50 78V89"/>')
    with pytest.raises(PackError, match="cannot be drawn"):
        list(rasterise([source.replace(b"0 0 10 10", b"0 0 100 100")]))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the renderer's memory")
def test_a_small_one_that_needs_gigabytes_is_refused():
    tile = '<pattern id="p" width="90" height="90"><rect width="1" height="1"/></pattern>'
    with pytest.raises(PackError, match="too intricate"):
        list(rasterise([svg(f'{tile}<rect width="10" height="10" fill="url(#p)"/>')]))


def test_work_in_progress_can_be_stopped():
    results = sandbox.run_each(time.sleep, [0, 60], seconds=60)
    next(results)
    sandbox.stop_all()
    with pytest.raises(sandbox.OverLimit):
        next(results)


def test_one_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr("packs.svg.SECONDS_EACH", 0.001)
    with pytest.raises(PackError, match="too intricate"):
        list(rasterise([svg('<circle r="9" opacity="0.5"/>' * 20_000)]))


def test_a_drawing_is_as_large_as_it_says_in_any_unit():
    sizes = {
        'width="297mm" height="210mm" viewBox="0 0 297 210"': (1600, 1132),
        'width="300pt" height="150pt" viewBox="0 0 30 15"': (800, 400),
        'width="2in" height="1in" viewBox="0 0 2 1"': (384, 192),
        'width="8cm" height="5cm"': (1600, 1000),
        'width="800" height="500" viewBox="0 0 208 130"': (1600, 1000),
        'width="100%" height="100%" viewBox="0 0 16 10"': (1600, 1000),
        'viewBox="0 0 16 10"': (1600, 1000),
        'width="200" height="200" viewBox="0 0 200 200"': (400, 400),
        'width="100" height="100" viewBox="0 0 100 100"': (256, 256),
    }
    images = drawn(*(svg("<g/>", size=size) for size in sizes))
    for image, expected in zip(images, sizes.values(), strict=True):
        assert image.size == pytest.approx(expected, abs=2)


def test_what_drawing_programs_write_is_drawn():
    entities = '<!DOCTYPE svg [<!ENTITY ns "http://ns.example/"><!ENTITY st0 "fill:#f00">]>'
    images = drawn(
        svg('<path d="M0 5H10" stroke="#f00" stroke-width="2pt"/>'),
        svg('<a xlink:href="https://help.example/"><circle r="9" fill="#f00"/></a>'),
        svg('<circle xmlns:i="&ns;" i:layer="yes" r="9" style="&st0;"/>', entities),
        svg('<style>circle { fill: #f00 }</style><circle r="9"/>'),
    )
    assert [image.getpixel((128, 128)) for image in images] == [(255, 0, 0, 255)] * 4


def test_an_entity_cannot_hide_a_link():
    source = svg('<image href="&a;"/>', '<!DOCTYPE svg [<!ENTITY a "neighbour.png">]>')
    with pytest.raises(PackError, match="links to another file"):
        picture_from_upload(source, "a.svg")


def test_text_is_drawn_whatever_font_it_names():
    fonts = ["", 'font-family="sans-serif"', 'font-family="Nonesuch"']
    images = drawn(*(svg(f'<text y="8" font-size="4" {font}>Zoë 1</text>') for font in fonts))
    assert all(image.getbbox() for image in images)


@pytest.mark.parametrize(
    "body",
    [
        '<g><text y="8">Room <tspan>教室</tspan></text></g>',
        "<flowRoot><flowPara>Room</flowPara></flowRoot>",
        "<foreignObject><p>Room</p></foreignObject>",
    ],
)
def test_an_upload_says_which_text_cannot_be_drawn(body):
    with pytest.raises(PackError, match=r"“Room.*Convert it to paths"):
        picture_from_upload(svg(body), "a.svg")


def test_a_pack_may_hold_text_that_cannot_be_drawn_and_gets_no_empty_boxes():
    source = svg('<text y="8">教室</text>')
    assert picture_from(source, "a.svg").data == source
    [png] = rasterise([source])
    assert Image.open(io.BytesIO(png)).getbbox() is None
