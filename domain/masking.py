"""Keeps card numbers, UPI ids and secrets out of logs and stored messages."""

import re

_DIGIT_RUN = re.compile(r"(?<![0-9A-Za-z_])(?:[0-9][ -]?){12,18}[0-9](?![0-9A-Za-z_])")
_URL_PASSWORD = re.compile(r"(?<=://)[^/\s@]{1,512}@")
_ADDRESS = re.compile(r"(?<![\w.+-])([\w.+-]{1,2})[\w.+-]{0,255}(@|%40)(?=[A-Za-z])")
_SECRET = re.compile(r"(?i)\b(bearer |basic |hk_|whsec_|[sr]k_(?:live|test)_|password=)[^\s\"'&,]+")


def is_card_number(text: str) -> bool:
    digits = re.sub(r"[ .-]", "", text)
    if not (13 <= len(digits) <= 19 and digits.isdecimal()):
        return False
    doubled = (sum(divmod(int(digit) * 2, 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10 == 0  # Luhn


def mask_cards(text: str) -> str:
    return _DIGIT_RUN.sub(lambda run: f"****{run[0][-4:]}" if is_card_number(run[0]) else run[0], text)


def mask(text: str) -> str:
    text = _SECRET.sub(r"\1***", _URL_PASSWORD.sub("***@", text))
    return mask_cards(_ADDRESS.sub(r"\1***\2", text))
