"""What a Doc must have been through before a component that reads syntax sees it."""

import re

from spacy.tokens import Doc

from ..bundled import default_base
from ..errors import EventxError

# Everyday words that no word segmenter splits.
_COMMON_WORDS = re.compile(
    "公司|股份|股东|股权|公告|集团|银行|投资|收购|市场|企业|有限|我们|他们|已经|进行|发现|发生|问题|工作|设备|系统|没有|可以"
)
_HAN_RUN = re.compile("[\u4e00-\u9fff]{8,}")
_ENOUGH_CHARACTERS = 20  # different ones: a word segmenter would have joined two of them


def has_parse(doc: Doc) -> bool:
    return doc.has_annotation("DEP") and (doc.has_annotation("TAG") or doc.has_annotation("POS"))


def check_parse(doc: Doc, component: str) -> None:
    if not has_parse(doc) and not all(token.is_space for token in doc):
        base = default_base(doc.lang_)
        raise EventxError(
            f"{component} needs tags and a dependency parse, and this Doc has none. Add it after a tagger and "
            f'parser, as in spacy.load("{base}").add_pipe(...). To train it, give the corpus a base pipeline.'
        )
    if _is_split_into_characters(doc):
        raise EventxError(
            f"{component} got a Doc whose tokens are single characters, but Chinese parsers are trained on words. "
            "Sourcing a parser does not bring its tokenizer: start from the parser's own pipeline, as in "
            'spacy.load("zh_core_web_sm").add_pipe(...), or set nlp.tokenizer to that pipeline\'s tokenizer.'
        )


def _is_split_into_characters(doc: Doc) -> bool:
    """Short texts may well consist of one-character words, so this asks for more evidence than that."""
    if doc.lang_ != "zh" or any(len(token) > 1 and not token.is_space for token in doc):
        return False
    text = doc.text
    return bool(_COMMON_WORDS.search(text)) or len(set("".join(_HAN_RUN.findall(text)))) >= _ENOUGH_CHARACTERS
