"""Keeps card numbers, UPI ids and secrets out of logs and stored messages."""

import re

# Not inside a word, where the escapes of a quoted line or a URL (\n, %20) end one too.
_START = r"(?:(?<![0-9A-Za-z_])|(?<=\\[nrt])|(?<=%[0-9][0-9A-Fa-f]))"
_NOT_AN_ESCAPE = r"(?!(?<=%)(?:09|2[027]))"
_DIGIT_RUN = re.compile(r"(?=[0-9])" + _START + _NOT_AN_ESCAPE + r"[0-9](?:[ -]?[0-9]){12,255}(?![0-9A-Za-z_])")
_GROUPS_OF_A_CARD = 5  # at most, as in 4-4-4-4-3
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
    if is_card_number(run[0]):
        return f"****{run[0][-4:]}"
    groups = [group.span() for group in re.finditer(r"[0-9]+", run[0])]
    masked, shown_from = "", 0
    for place, (start, _) in enumerate(groups):
        for _, end in groups[place : place + _GROUPS_OF_A_CARD]:
            if end > shown_from and is_card_number(run[0][start:end]):
                # Stretches that overlap are hidden as one.
                before = masked + run[0][shown_from:start] if start >= shown_from else masked.rpartition("****")[0]
                masked, shown_from = f"{before}****{run[0][end - 4 : end]}", end
    return masked + run[0][shown_from:]


def mask_cards(text: str) -> str:
    return _DIGIT_RUN.sub(_mask_run, text)


def mask(text: str) -> str:
    text = _SECRET.sub(r"\1***", _URL_PASSWORD.sub("***@", text))
    return mask_cards(_ADDRESS.sub(r"\1***\2", text))
