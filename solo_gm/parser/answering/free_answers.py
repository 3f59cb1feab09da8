"""Finding the answer in a sentence, as "Maren" is in "They call me Maren."."""

import re

_OPENER = r"(?:(?:well|oh|hm+|um|ok|okay|right|hello|hi|greetings|i think)[,.!]? +)*"
_WE = r"(?:i|she|he|they|we|it|my (?:hero|character))"
_IS = r"(?:'m|'s| am| is| was| used to be|(?:'ll| will| shall| want to|(?:'d| would) like to) be)"
_WHOM = r"(?:me|her|him|them|my (?:hero|character))"
_NAMING = (
    rf"(?:[\w']+ +){{0,4}}(?:calls?|name|dub|style) {_WHOM}"
    rf"|(?:[\w']+ +){{0,3}}knows? {_WHOM} as"
    r"|(?:[\w']+ +){0,5}(?:called|named|known as|go(?:es)? by(?: the name(?: of)?)?|answers? to)"
    r"|(?:(?:my|her|his|their|the) )?(?:\w+'s )?(?:name|title)(?:'s| is| will be| shall be)"
    r"|(?:how|what) about|let(?:'s| us) (?:say|go with)|(?:i'll |i will )?go with|make it"
)
_OWING = (
    r"(?:(?:i|we) owe|(?:it's|it is) owed)(?: (?:it all|it|them|that|the \w+|money))?(?: to)?"
    r"|(?:i|we) (?:borrowed|had|got) (?:it |them |the \w+ )?(?:from|off)"
    r"|(?:i'm|i am) in (?:debt|hock) to|my creditor is|to(?= [A-Z])"
)
_NAME = re.compile(rf"(?i){_OPENER}(?:{_NAMING}|{_OWING}|{_WE}{_IS})[:,]? +(?=\S)")
_TITLE = re.compile(rf"(?i){_OPENER}(?:{_NAMING}|{_WE}{_IS})[:,]? +(?=\S)")
_TRADE = re.compile(
    rf"(?i){_OPENER}(?:{_WE}(?:{_IS}| (?:once )?(?:worked|trained|served) as)|make me|once)"
    r"(?: once| formerly)? (?:an? )?"
)
_DESCRIBED = re.compile(
    rf"(?i)(?:{_WE}{_IS}|{_WE} (?:has|have|wears?)|(?:people|they|you) notice) +(?=an? |the |my )"
)
_AFTERTHOUGHT = re.compile(r"(?i), +(?:please|if you|at your|i |thank|and |but |though |for my).*")
# These have a capital only because they start the line.
_SMALL = re.compile(r"(?:An?|The|My|Her|His|Their|One|Two|No|For|Because|After|From|Over) ")


def name(line: str) -> str:
    """The name that the line gives: the line itself, unless it is a sentence about one."""
    return _after(_NAME, line)


def title(line: str) -> str:
    return _after(_TITLE, line)


def trade(line: str) -> str:
    return _after(_TRADE, line).rstrip(".!") or line


def _after(lead: re.Pattern[str], line: str) -> str:
    if not (found := lead.match(line)):
        return line
    return _AFTERTHOUGHT.sub("", line[found.end() :]).rstrip(".!").strip('"“”') or line


def description(line: str) -> str:
    """The line as it can stand in the middle of a sentence."""
    if lead := _DESCRIBED.match(line):
        line = line[lead.end() :]
    return line[0].lower() + line[1:] if _SMALL.match(line) else line
