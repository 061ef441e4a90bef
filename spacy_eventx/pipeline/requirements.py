"""What a Doc must have been through before a component that reads syntax sees it."""

from spacy.tokens import Doc

from ..errors import EventxError


def has_parse(doc: Doc) -> bool:
    return doc.has_annotation("DEP") and (doc.has_annotation("TAG") or doc.has_annotation("POS"))


def check_parse(doc: Doc, component: str) -> None:
    if not has_parse(doc) and not all(token.is_space for token in doc):
        base = f"{doc.lang_}_core_{'web' if doc.lang_ in ('en', 'zh') else 'news'}_sm"
        raise EventxError(
            f"{component} needs tags and a dependency parse, and this Doc has none. Add it after a tagger and "
            f'parser, as in spacy.load("{base}").add_pipe(...). To train it, give the corpus a base pipeline.'
        )
