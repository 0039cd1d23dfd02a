"""Languages' codes and scripts."""

import re

from wordaxes.errors import InputError, excerpt

USUAL_LANGUAGE = "en"
CODE = r"[A-Za-z][A-Za-z_-]*"
# For a regular expression's class: Thai, Lao, Burmese, Khmer, Chinese and Japanese, which put no
# spaces between words.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u9fff\uff00-\uffef"
# Those for which spaCy has a model that can be fetched.
NAMES = {
    **{"ca": "Catalan", "zh": "Chinese", "hr": "Croatian", "da": "Danish", "nl": "Dutch"},
    **{"en": "English", "fi": "Finnish", "fr": "French", "de": "German", "el": "Greek"},
    **{"it": "Italian", "ja": "Japanese", "ko": "Korean", "lt": "Lithuanian", "mk": "Macedonian"},
    **{"nb": "Norwegian", "pl": "Polish", "pt": "Portuguese", "ro": "Romanian"},
    **{"sl": "Slovenian", "es": "Spanish", "sv": "Swedish"},
}


def name_of_language(code: str) -> str:
    return NAMES.get(code, f"the language {code}")


def checked_code(typed: str) -> str:
    if not re.fullmatch(CODE, code := language_code(typed)):
        raise InputError(f"{excerpt(typed)} is no language code.\nGive one such as en or de.")
    return code


def language_code(typed: str) -> str:
    """`pt-BR` is `pt`. A parser's model has no region, but for Chinese, where it is the script."""
    code = typed.strip().lower()
    regional = re.fullmatch(r"(?!zh)([a-z]{2,3})[-_][a-z]{2}", code)
    return "en" if code in ("english", "eng") else regional[1] if regional else code
