"""Tell a file's encoding from its bytes."""

import re

AUTO, UTF8 = "auto", "utf-8"
# Those that programs have commonly saved in. With rarer ones on offer, more files are misread.
_USUAL = """
    ascii utf-8 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le cp874 cp932 cp949
    cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 big5hkscs euc_jis_2004 gb18030
    iso2022_jp_2 iso8859-2 koi8-r koi8-u mac-roman
""".split()
# A few accents fit many encodings. The commonest win if they fit at least so well as the best.
_COMMONEST, _NEARLY = ("cp1252", "cp1250"), 0.9
# The bytes of a character of UTF-8, or else a stray one.
_BEYOND_ASCII = re.compile(rb"([\xc2-\xdf][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2,3})|[\x80-\xff]")
# For the bytes that a decoder of UTF-8 lets through as surrogates.
STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


def encoding_of(start: bytes, named: str) -> str:
    """Give the encoding of a file that starts so. One that is `named` gives way only to Unicode."""
    import chardet

    guesses = chardet.detect_all(
        start, True, max_bytes=len(start) + 1, compat_names=False, include_encodings=_USUAL
    )
    best = guesses[0]["encoding"] or "ascii"
    if best.startswith("utf") and not start.isascii():
        return best.removesuffix("-sig")
    if named != AUTO:
        return named
    # A file of UTF-8 may have a few bytes from Windows in it, as when two files were joined.
    characters = _BEYOND_ASCII.findall(start)
    if best == "ascii" or 3 * sum(map(bool, characters)) > 2 * len(characters):
        return UTF8
    near = [g["encoding"] for g in guesses if g["confidence"] >= _NEARLY * guesses[0]["confidence"]]
    return next(filter(near.__contains__, _COMMONEST), best)
