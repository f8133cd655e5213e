"""How many public rows have their values read rightly: python -m benchmarks.values FOLDER [--part held-out]"""

import re
from collections import Counter
from decimal import Decimal

from benchmarks.public_data import parser_for, rows
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.value import EITHER_HALF, Kind, Value

SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "month": 30 * 86400}
# The sets name a currency where the text does not say whose it is; the reader resolves it for its region, the US.
CURRENCIES = {"dollar": "USD", "pound": "GBP", "rupee": "INR", "franc": "CHF", "peso": "MXN"}
HUNDREDTHS = {"cent": "USD", "pence": "GBP"}


def as_labelled(value: Value) -> str:
    """A value in the form that the sets use."""
    if value.kind is Kind.PHONE:
        return re.sub(r"[^\d+]", "", value.text)
    if value.kind is Kind.LINK:
        return value.text.lower()
    if value.kind is Kind.TIME and value.normal.endswith(EITHER_HALF):
        hour, _, rest = value.normal.removesuffix(EITHER_HALF).partition(":")
        return f"{hour:0>2}:{rest}"
    if value.kind is Kind.DURATION:
        amount, unit = Decimal(value.normal.split()[0]), value.normal.split()[-1].removesuffix("s")
        years, amount = divmod(amount, 12) if unit == "month" else (0, amount)
        return f"{(years * 365 * 86400 + amount * SECONDS[unit]).normalize():f}"
    return value.normal


def expected(label: str, kind: str) -> str:
    if kind != "money":
        return label
    amount, _, name = label.partition(" ")
    if name in HUNDREDTHS:
        return f"{(Decimal(amount) / 100).normalize():f} {HUNDREDTHS[name]}"
    return f"{amount} {CURRENCIES.get(name, name)}"


def found(reader: Reader, text: str, kind: str) -> list[str]:
    values = reader.read(text).values
    if kind == "number":  # These rows count the number inside any amount.
        return [value.figure for value in values if value.figure and value.kind is not Kind.ORDINAL]
    # The sets label a date only where it has both a day and a month.
    whole = (value for value in values if value.kind is not Kind.DATE or "XX" not in value.normal[5:])
    return [as_labelled(value) for value in whole if value.kind == {"url": "link"}.get(kind, kind)]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--misses", action="store_true", help="print each tuning row that is read wrongly")
    options = parser.parse_args()
    reader = Reader("US")
    for name in ("sgd_values", "recognizers_values"):
        right: Counter[str] = Counter()
        total: Counter[str] = Counter()
        for row in rows(options.folder, name, options.part):
            kind = row["kind"]
            wanted, got = [expected(label, kind) for label in row["values"]], found(reader, row["text"], kind)
            total[kind] += 1
            right[kind] += got == wanted
            if got != wanted and options.misses and options.part == "tuning":
                print(f"  {kind}: wanted {wanted}, read {got} in {row['text']!r}")
        print(f"{name}: {right.total()} of {total.total()} rows ({right.total() / total.total():.1%})")
        print("  " + ", ".join(f"{kind} {right[kind]}/{total[kind]}" for kind in sorted(total)))


if __name__ == "__main__":
    main()
