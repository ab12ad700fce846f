"""Decoding a picture that a host brings, and writing it afresh with nothing but its pixels."""

import hashlib
import io
from contextlib import suppress
from pathlib import PurePath

from PIL import ExifTags, ImageCms, ImageOps, UnidentifiedImageError
from PIL import Image as Pillow

from dragons.catalog.models import Image
from dragons.rules.refusal import Refused

FORMATS = ("PNG", "JPEG", "WEBP")
# Other kinds of picture are here so that they are refused with the reason, and not passed over.
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".gif", ".heic", ".avif", ".bmp", ".tiff")
MAX_BYTES = 15_000_000
MAX_MEGAPIXELS = 25
MAX_JPEG_MEGAPIXELS = 80  # A JPEG is decoded at a fraction of its size.
LIMITS = (
    f"{MAX_BYTES // 10**6} MB and {MAX_MEGAPIXELS} megapixels, or {MAX_JPEG_MEGAPIXELS} for a JPEG"
)
LONGEST_SIDE = 1280
QUALITY = 88
ORIENTATION = ExifTags.Base.Orientation
DAMAGE = (OSError, SyntaxError, ValueError)  # What Pillow raises on a broken file.


def is_picture(path: PurePath) -> bool:
    return path.suffix.lower() in SUFFIXES


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _too_large(size: str) -> Refused:
    return Refused(f"This picture is {size}. The limits are {LIMITS}. Save a smaller copy.")


def _opened(content: bytes) -> Pillow.Image:
    if not content:
        raise Refused("The file is empty.")
    if len(content) > MAX_BYTES:
        raise _too_large(f"over {MAX_BYTES // 10**6} MB")
    image = Pillow.open(io.BytesIO(content), formats=FORMATS)
    most = MAX_MEGAPIXELS if image.format in ("PNG", "WEBP") else MAX_JPEG_MEGAPIXELS
    if image.width * image.height > most * 10**6:
        raise _too_large(f"{image.width:,} by {image.height:,} pixels")
    image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
    return image


def megapixels(content: bytes) -> float:
    """What decoding a file would cost, from its header. One that will be refused costs nothing."""
    with suppress(Refused, Pillow.DecompressionBombError, *DAMAGE):
        image = _opened(content)
        return image.width * image.height / 10**6
    return 0


def _pixels(image: Pillow.Image) -> tuple[Pillow.Image, bool]:
    """Small enough, the right way up, in sRGB and trimmed; and whether it is a cut-out."""
    profile, turn = image.info.get("icc_profile"), image.getexif().get(ORIENTATION)
    if image.mode.startswith("I"):  # Pillow would clip 16 bits of grey, and not scale them.
        image = image.point(lambda grey: grey / 256)
    image = image.convert("RGBA")
    if (seen := image.getbbox()) is None:
        raise Refused("This picture is wholly transparent.")
    cut_out = any(image.getchannel("A").histogram()[:128])
    image = image.crop(seen)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Pillow.Resampling.LANCZOS)
    if profile:  # Phones shoot in wider colours. A profile that is not for RGB is passed over.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, inPlace=True)
    image.info.clear()  # Before it is turned, which would trip over a camera's odd tags.
    image.getexif()[ORIENTATION] = turn
    ImageOps.exif_transpose(image, in_place=True)
    return image, cut_out


def rewritten(content: bytes) -> Image:
    """The file as an image that is yet to be stored, or `Refused`. Call it in no transaction."""
    # This world's own export comes back as it is, where writing it again would change it.
    if known := Image.objects.filter(digest=_digest(content)).first():
        known.pk = None
        return known
    try:
        image, cut_out = _pixels(_opened(content))
    except UnidentifiedImageError:
        raise Refused(
            "This is not a PNG, JPEG or WebP. If it is an SVG, a GIF or an iPhone's HEIC, "
            "save a copy as PNG or JPEG: renaming it is not enough."
        ) from None
    except Pillow.DecompressionBombError:
        raise _too_large(f"over {MAX_JPEG_MEGAPIXELS} megapixels") from None
    except DAMAGE:
        raise Refused("This picture is damaged or cut short. Save it again.") from None
    image.save(file := io.BytesIO(), "WEBP", quality=QUALITY)
    webp, (width, height) = file.getvalue(), image.size
    return Image(digest=_digest(webp), webp=webp, width=width, height=height, cut_out=cut_out)
