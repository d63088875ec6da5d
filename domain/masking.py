"""Keeps card numbers, contact details, PANs and secrets out of logs and stored messages."""

import re

# Not inside a word, where the escapes of a quoted line or a URL (\n, %20) end one too.
_START = r"(?:(?<![0-9A-Za-z_])|(?<=\\[nrt])|(?<=%[0-9][0-9A-Fa-f]))"
_NOT_AN_ESCAPE = r"(?!(?<=%)(?:09|2[027]))"
_DIGIT_RUN = re.compile(r"(?=[0-9])" + _START + _NOT_AN_ESCAPE + r"[0-9](?:[ -]?[0-9]){12,}(?![0-9A-Za-z_])")
_GROUPS_OF_A_CARD = 5  # at most, as in 4-4-4-4-3
# One number in ten passes Luhn's check, so only what is written as cards are, with a network's first digit, counts.
_CARD_LAYOUT = re.compile(
    r"""(?x) (?=[2-68]) (?: \d+ | (?:\d{4}\D){3}\d{4}(?:\D\d{1,3})? | \d{8}\D\d{8} | \d{6}\D\d{13} )
    | 3\d{3}\D (?: \d{6}\D\d{4,5} | \d{4}\D\d{4}\D\d{2,3} )
    | 4\d{3}\D (?: \d{3}\D\d{3}\D\d{3} | \d{4}\D\d{4}\D\d )"""
)
_MOBILE = re.compile(rf"(?a)(?:(?:\+|%2B)91[ -]?\d{{5}}[ -]?\d|{_START}0?[6-9]\d{{5}})(\d{{4}})\b")
_PAN = re.compile(rf"{_START}((?:[0-9]{{2}})?)[A-Z]{{5}}[0-9](?=[0-9]{{3}}[A-Z](?:[0-9A-Z]{{3}})?\b)")
_URL_PASSWORD = re.compile(r"(?<=://)[^/\s]{1,512}@")
_ADDRESS = re.compile(r"(?<![\w.+-])([\w.+-]{1,2})[\w.+-]{0,255}(@|%40)(?=[A-Za-z])")
_SECRET = re.compile(
    rf"""(?i){_START}(bearer |basic |hk_|whsec_|[sr]k_(?:live|test)_|password(?:=|["']: ?)["']?)[^\s"'&,]+"""
)


def is_card_number(text: str) -> bool:
    digits = re.sub(r"[ .-]", "", text)
    if not (13 <= len(digits) <= 19 and digits.isdecimal()):
        return False
    doubled = (sum(divmod(int(digit) * 2, 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10 == 0  # Luhn


def _mask_run(run: re.Match[str]) -> str:
    """A card may stand beside its CVV or an amount, so every stretch of neighbouring groups is tried."""
    groups = [group.span() for group in re.finditer(r"[0-9]+", run[0])]
    masked, shown_from = "", 0
    for place, (start, _) in enumerate(groups):
        for _, end in groups[place : place + _GROUPS_OF_A_CARD]:
            if end > shown_from and _CARD_LAYOUT.fullmatch(stretch := run[0][start:end]) and is_card_number(stretch):
                # Stretches that overlap are hidden as one.
                before = masked + run[0][shown_from:start] if start >= shown_from else masked.rpartition("****")[0]
                masked, shown_from = f"{before}****{run[0][end - 4 : end]}", end
    return masked + run[0][shown_from:]


def mask_cards(text: str) -> str:
    return _DIGIT_RUN.sub(_mask_run, text)


def mask_pans(text: str) -> str:
    """A GSTIN holds a PAN."""
    return _PAN.sub(r"\1******", text)


def mask(text: str) -> str:
    text = _SECRET.sub(r"\1***", _URL_PASSWORD.sub("***@", text))
    return _MOBILE.sub(r"******\1", mask_pans(mask_cards(_ADDRESS.sub(r"\1***\2", text))))
