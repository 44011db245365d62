"""Numbers as students write them: rounded, as a share, or with the working shown."""

import ast
import operator
import re
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple

from teachkit.classroom.marking.handwriting import respelt, standard
from teachkit.errors import InputError

Value = float | Fraction

LONGEST = 300  # characters
DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d\d?)?"
THOUSANDS = r"(?<![\d.])[1-9]\d{0,2}(?:,\d{3})+(?!\d)"
CHINESE_DIGITS = str.maketrans("一二三四五六七八九", "123456789")
COMMENT = r"(?:[<>] ?1\b|\d ?d\.?p\b|(?<=[a-z])\d\d?|[^\d()=])*"  # as in "1.33 (> 1, positive)"
COUNTED = "(?:basket|rule|item|itemset|candidate|pair|node|pattern|customer|scan)s?"
WORDS = {
    r"^(\d), (?=\d+$)": r"\1.",
    r"(?<=\d),(?=\d)": ".",
    r"\s*(?:per ?cent\b|퍼센트|프로)": "%",
    r"百分之(\d[\d.]*)": r"\1%",
    r"(\d+)\s*(?:分之|분의)\s*(\d+)": r"\2/\1",
    r"(?<=\d)(?: baskets?)? (?:out of|of|in|over|divided by)(?: the)?(?=\s*\d)": "/",
    r"(?<=\d) ?: ?(?=[\d.]+ ?[=≈])": "/",
    r"(?<=[\d)%])\s*x\s*(?=[\d(])|(?<=\))(?=\()": "*",
    r"(?<![\d./])(\d+) (\d+/\d+)": r"(\1+\2)",
    rf"(?<=[\d%])\s*(?:\({COMMENT}\)|(?:[,;]|(?=[<>] ?1\b)|so\b|which\b){COMMENT})\.?$": "",
    r"\b(?:about|approx\w*\.?|around|roughly|is|it's|or|so|got|think)\b|[-=]+>|[→≈]": "=",
    r"\b(?:same|also|again)\b,?|大?约为?|[是为약]|(?<=[\d%]), ": "=",
    r"^([^\d]*):|^(?:support|supp?|confidence|conf|lift|支持度|置信度|提升度)": r"\1=",
    r"^(?:지지도|신뢰도|향상도)[은는]?": "=",
    r"(?<=[\d%])\s*\(([^()]*)\)[\s.]*$": r"=\1",
    rf"(?<=[\d%])\s*(?:x|times|{COUNTED}|[倍个배개]|입니다|이다)?[\s.!]*(?==|$)": "",
}
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class Number(NamedTuple):
    """A number, the size of its last written digit (0 if it is exact), and how it was written."""

    value: Fraction
    unit: Fraction
    text: str = ""

    @property
    def is_fraction(self) -> bool:
        return bool(re.fullmatch(r"\d+/\d+", self.text))

    def means(self, target: Value) -> bool:
        """Whether this is the target, perhaps rounded or cut off after two places or more."""
        value, target = float(self.value), float(target)
        error = abs(value - target)
        if error <= abs(target) * 1e-12:
            return True
        if not self.unit or error > abs(target) / 20:
            return False
        enough_digits = value >= 10 and self.unit < 1  # 32.3 has, and 0.7 has not
        unit = float(self.unit) if enough_digits else min(float(self.unit), 0.01)
        return -0.500001 < (abs(target) - abs(value)) / unit < 0.999999


def read_number(answer: Any, small: bool = False) -> Number:
    """2/3, "0,67", "≈ 67%" or "conf = 4/6 = 0.67". In a `small` number, 1,250 is 1.25."""
    text = standard(str(answer)).lower()
    if not (small and re.fullmatch(r"\d,\d{3}", text)):
        text = re.sub(THOUSANDS, lambda match: match[0].replace(",", ""), text)
    text = respelt(text[: LONGEST + 1].translate(CHINESE_DIGITS), WORDS)
    steps = [step.strip() for step in text.split("=") if step.strip()]
    while len(steps) > 1 and re.search(r"[^\W\d]", steps[0]):
        del steps[0]  # a name or a formula
    if not steps or len(text) > LONGEST:
        raise InputError("Give one number, such as 2/3, 0.67 or 67%.")
    *working, last = map(arithmetic, steps)
    for step in working:
        if not agree(step, last):
            raise InputError(f"{step.text} and {last.text} differ. Which is your answer?")
    return min([last, *working], key=lambda step: not step.is_fraction)


def agree(step: Number, last: Number) -> bool:
    """Whether two steps of some working are equal, but for rounding."""
    unit = float(max(step.unit, last.unit))
    rounding = max(min(unit, 0.1) / 2, min(unit, 0.01), abs(float(last.value)) / 50)
    made_percent = step.text.endswith("*100") and last.text.endswith("%")
    return abs(step.value / (100 if made_percent else 1) - last.value) <= rounding


def arithmetic(text: str) -> Number:
    """A number, or a sum that uses only + - * / and brackets."""
    text = re.sub(r"\s*([-+*/%()])\s*", r"\1", text)
    try:
        if match := re.fullmatch(rf"(-?{DECIMAL})(%?)", text):
            scale = Fraction(1, 100) if match[2] else Fraction(1)
            digits, _, power = match[1].partition("e")
            unit = Fraction(10) ** (int(power or 0) - len(digits.partition(".")[2]))
            number = Number(Fraction(match[1]) * scale, unit * scale, text)
        else:
            source = re.sub(rf"({DECIMAL})%", r"(\1/100)", text)
            number = Number(evaluated(ast.parse(source, mode="eval").body), Fraction(0), text)
        float(number.value)
    except (ArithmeticError, SyntaxError, ValueError):
        raise InputError("Give one number, such as 2/3, 0.67 or 67%.") from None
    return number


def evaluated(node: ast.expr) -> Fraction:
    match node:
        case ast.Constant(int() | float() as value):
            return Fraction(str(value))
        case ast.UnaryOp(ast.USub(), operand):
            return -evaluated(operand)
        case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
            return Fraction(OPERATORS[type(sign)](evaluated(left), evaluated(right)))
    raise ValueError(node)


def roundings(value: Value, places: int) -> set[float]:
    """A value as it is, rounded, and cut off: each that would pass as the value itself."""
    scaled = float(value) * 10**places + 1e-9
    shortened = (floor(scaled + 0.5) / 10**places, floor(scaled) / 10**places)
    return {float(value), *(each for each in shortened if abs(each - value) <= value / 20)}


def quotients(top: Value, *bottoms: Value) -> set[float]:
    """Each result of dividing `top` by the product of `bottoms`, if one rounds on the way."""
    found: set[float] = set()
    for places in range(2, 7):
        products = {1.0}
        for bottom in bottoms:
            products = {each * other for each in products for other in roundings(bottom, places)}
        divisors = {each for product in products for each in roundings(product, places)}
        found |= {each / divisor for each in roundings(top, places) for divisor in divisors}
    return found
