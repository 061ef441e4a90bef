"""Chinese pipelines with our components tokenize faster, to spaCy's own tokens."""

import pickle
from pathlib import Path
from random import Random

import pytest
import spacy
from spacy.lang.zh import ChineseTokenizer

from spacy_eventx.text.tokenizing import CharacterTokenizer, LinearChineseTokenizer, text_of

PROSE = (Path(__file__).parents[2] / "assets" / "sample_table_announcement.txt").read_text(encoding="utf-8")
ODDITIES = [*"0９.-*&Ａa😀\x00\n\t\u3000\x1c", " ", "  ", " \n", "澄岭精"]


def random_text(seed):
    rng = Random(seed)
    starts = rng.choices(range(len(PROSE)), k=seed)
    return "".join(rng.choice([rng.choice(ODDITIES), PROSE[start : start + rng.randrange(40)]]) for start in starts)


def tokens(doc):
    return [(token.text, token.whitespace_) for token in doc]


@pytest.fixture(scope="module", params=["characters", "words"])
def nlp(request):
    if request.param == "words":
        nlp = spacy.load("zh_core_web_sm", enable=[])
        nlp.tokenizer.pkuseg_update_user_dict(["澄岭精"])
    else:
        nlp = spacy.blank("zh")
    nlp.add_pipe("iatrf_decoder")
    assert isinstance(nlp.tokenizer, LinearChineseTokenizer)
    return nlp


@pytest.mark.parametrize("seed", range(40))
def test_any_text_gives_spacys_own_tokens(nlp, seed):
    text = random_text(seed)
    ours, theirs = nlp.make_doc(text), ChineseTokenizer.__call__(nlp.tokenizer, text)
    assert tokens(ours) == tokens(theirs)
    assert text_of(ours) == text_of(theirs) == text
    if nlp.tokenizer.segmenter == "char":
        assert tokens(CharacterTokenizer(nlp.vocab)(text)) == tokens(theirs)


def test_the_tokenizer_is_stored_as_spacys_own():
    nlp = spacy.blank("zh")
    stored, config = nlp.tokenizer.to_bytes(), nlp.config["nlp"]["tokenizer"]
    nlp.add_pipe("iatrf_decoder")
    assert (nlp.tokenizer.to_bytes(), nlp.config["nlp"]["tokenizer"]) == (stored, config)
    assert tokens(pickle.loads(pickle.dumps(nlp.tokenizer))(PROSE)) == tokens(nlp.make_doc(PROSE))


def test_a_users_own_tokenizer_is_left_alone():
    class Own(ChineseTokenizer):
        pass

    nlp = spacy.blank("zh")
    nlp.tokenizer = Own(nlp.vocab)
    nlp.add_pipe("iatrf_decoder")
    assert type(nlp.tokenizer) is Own
