"""Rewrite a sentence in the styles that users' text has and the corpora lack. No function needs a parse."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from random import Random

from recipes.general.lessons import Filler, Occurrence, Sentence
from spacy_eventx.text.inflections import base_of_past, inflect
from spacy_eventx.training.editing import Edit

TITLE_CASE_SHARE = 0.5  # of headlines
BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}

_LOOSE_TOKEN = re.compile(
    r"(?<!\S)(?:(?P<left>[.,;:!?%)\]']+(?<!'')|-R[RS]B-|n't|N'T|['’](?:[sSdm]|re|ve|ll)|(?<=gon )na)"
    r"|(?P<right>[(\[]|-L[RS]B-|[$£€#](?= \d))|(?P<quote>``?|''|\"))(?!\S)"
)
_WORD = re.compile(r"\b[^\W\d_][\w'’]*")
_MINOR_WORD = re.compile(r"a|an|the|and|but|or|nor|of|in|on|at|to|by|for|as|s")
_DROPPED_IN_HEADLINES = re.compile(r"(?<!\S)(?:[Tt]he|[Aa]n|a|^A|(?P<auxiliary>was|were)) +(?=\S)|(?<![.A-Z]) ?\.$")
_ADVERBS = r"(?:(?:\w+ly|also|then|later|soon|again|never|not|n't|first|since|already) )*"
_LAST_WORD = re.compile(rf"(\S+) {_ADVERBS}$")
_BEFORE_PARTICIPLE = re.compile(
    r"is|are|was|were|be|been|being|has|have|had|having|get|gets|got|getting|became|remained|did|will|would|can|could|may"
    r"|might|must|should|a|an|the|his|her|its|their|of|in|on|to|for|with|by|and|or|but|when|if|as|.*(?:'[sd]|'ve|n't|[,(-])"
)
_BEFORE_OBJECT = re.compile(
    r" (?:(?:an?|the|his|her|its|their|him|them|it|that|several|two|three|four|five)\b|[A-Z\d$])"
)
_AFTER_HEAD = re.compile(r",| (?:of|in|from|with|at|on|for|who|that|which) ")
_PLURAL = re.compile(r"i|you|we|they|people|police|\w*men|children|both|many|\w*[^siu'’]s")


def as_prose(sentence: Sentence) -> Sentence:
    """Undo a tokenizer's spaces, quotes and brackets."""
    return _edited(sentence, list(_prose_edits(sentence.text)))


def in_title_case(sentence: Sentence) -> Sentence:
    def capitalised(word: re.Match[str]) -> str:
        is_minor = word.start() > 0 and (_MINOR_WORD.fullmatch(word[0]) or word[0] == "n't")
        return word[0] if is_minor else _upper(word[0][0]) + word[0][1:]

    return replace(sentence, text=_WORD.sub(capitalised, sentence.text))


def in_capitals(sentence: Sentence) -> Sentence:
    return replace(sentence, text=_upper(sentence.text))


def in_present_tense(sentence: Sentence) -> Sentence:
    """Put triggers that are surely past-tense verbs into the present. Participles stay."""
    edits = {edit for occurrence in sentence.occurrences if (edit := _present_tense(sentence.text, occurrence))}
    return _edited(sentence, list({edit.start: edit for edit in sorted(edits)}.values()))


def as_headline(sentence: Sentence, rng: Random) -> Sentence:
    """The present tense, without articles, a final stop, or "was" and "were" before a trigger. Often in title case."""
    sentence = in_present_tense(as_prose(sentence))
    deletions = [
        Edit(*match.span())
        for match in _DROPPED_IN_HEADLINES.finditer(sentence.text)
        if not any(match.start() < found.end and found.start < match.end() for found in sentence.occurrences)
        and (not match["auxiliary"] or any(found.start == match.end() for found in sentence.occurrences))
    ]
    sentence = _edited(sentence, deletions)
    sentence = replace(sentence, text=_upper(sentence.text[:1]) + sentence.text[1:])
    return in_title_case(sentence) if rng.random() < TITLE_CASE_SHARE else sentence


def _upper(text: str) -> str:
    """Capitals of the same length: "ß" stays."""
    upper = text.upper()
    return upper if len(upper) == len(text) else "".join(c.upper() if len(c.upper()) == 1 else c for c in text)


def _prose_edits(text: str) -> Iterator[Edit]:
    in_quotes, edited_to = False, 0
    for token in _LOOSE_TOKEN.finditer(text):
        start, end = token.span()
        spelling, opens = BRACKETS.get(token[0], token[0]), token.lastgroup == "right"
        if token.lastgroup == "quote":
            is_last = end == len(text.rstrip())
            opens = token[0].startswith("`") or not (in_quotes or is_last)
            spelling, in_quotes = '"', opens
        if not opens and start > edited_to:
            yield Edit(start - 1, start)
        if spelling != token[0]:
            yield Edit(start, end, spelling)
        edited_to = end
        if opens and end < len(text):
            yield Edit(end, end + 1)
            edited_to += 1


def _present_tense(text: str, occurrence: Occurrence) -> Edit | None:
    word = text[occurrence.start : occurrence.end].partition(" ")[0]
    end = occurrence.start + len(word)
    base, before = base_of_past(word), _LAST_WORD.search(text, 0, occurrence.start)
    if not (base and before) or _BEFORE_PARTICIPLE.fullmatch(before[1].lower()) or text.startswith(" by ", end):
        return None
    # Without an object or a known subject, "the men arrested in May" looks just like "the men arrived in May".
    subjects = [
        filler
        for filler in occurrence.arguments or ()
        if filler.end == before.end(1) and filler.role in ("Agent", "Patient")
    ]
    forms = inflect(base)
    has_agent = any(subject.role == "Agent" for subject in subjects)
    if not (has_agent or forms.past != forms.participle or _BEFORE_OBJECT.match(text, end)):
        return None
    subject = _AFTER_HEAD.split(text[subjects[0].start : subjects[0].end])[0] if subjects else before[1]
    is_plural = " and " in subject or _PLURAL.fullmatch(subject.lower().rpartition(" ")[2])
    return Edit(occurrence.start, end, forms.base if is_plural else forms.present)


def _edited(sentence: Sentence, edits: list[Edit]) -> Sentence:
    """Apply edits that are in text order and do not overlap. A span that loses all its text is dropped."""
    if not edits:
        return sentence
    kept_from = [0, *(edit.end for edit in edits)]
    text = "".join(sentence.text[start : edit.start] + edit.text for start, edit in zip(kept_from, edits, strict=False))
    text += sentence.text[kept_from[-1] :]
    growth = [0, *accumulate(edit.growth for edit in edits)]

    def move(offset: int) -> int:
        done = bisect_right(kept_from, offset) - 1
        if done < len(edits):
            offset = min(offset, edits[done].start + len(edits[done].text))
        return offset + growth[done]

    def moved(fillers: list[Filler] | None) -> list[Filler] | None:
        if fillers is None:
            return None
        placed = ((move(start), move(end), role) for start, end, role in fillers)
        return [
            Filler(start, start + length, role)
            for start, end, role in placed
            if (length := len(text[start:end].rstrip()))
        ]

    occurrences = [
        Occurrence(
            move(old.start), move(old.end), old.type, old.status, moved(old.arguments), old.concept, moved(old.fillers)
        )
        for old in sentence.occurrences
    ]
    return Sentence(text, [new for new in occurrences if new.start < new.end], sentence.complete)
