import pickle
from random import Random

import pytest
import spacy
from spacy.tokens import Doc

from spacy_eventx.bridge.fast_rules import LookupMatcher, look_up_rules

VALUES = {"TAG": ["NN", "VB", ""], "LOWER": ["a", "b", "dobj"], "DEP": ["dobj", "nsubj"], "ORTH": ["A", "b"]}
VALUES["lower"] = VALUES["LOWER"]


def random_token(rng):
    def value(choices):
        some = rng.sample(choices, rng.randint(0, 2))
        return rng.choice([*choices, {"IN": some}, {"NOT_IN": some}])

    token = {name: value(VALUES[name]) for name in rng.sample([*VALUES], rng.randint(0, 2))}
    return token | ({"OP": "+"} if rng.random() < 0.1 else {})


@pytest.mark.parametrize("seed", range(20))
def test_any_rules_match_as_in_spacy_whenever_they_were_added(seed):
    rng, pipelines = Random(seed), [spacy.blank("en"), spacy.blank("en")]
    rulers = [nlp.add_pipe("attribute_ruler") for nlp in pipelines]
    for number in range(30):
        patterns = [[random_token(rng) for _ in range(rng.choice([1, 1, 2]))] for _ in range(rng.choice([1, 1, 2]))]
        for ruler in rulers:
            ruler.add(patterns, {"LEMMA": str(number)})
        if number == seed:
            look_up_rules(pipelines[1])
    assert isinstance(rulers[1].matcher, LookupMatcher) and rulers[0].patterns == rulers[1].patterns
    for length in (0, 1, 12):
        words, tags, deps = (rng.choices(it, k=length) for it in (["A", "b", "dobj"], VALUES["TAG"], VALUES["DEP"]))
        theirs, ours = (it.match(Doc(it.vocab, words, tags=tags, deps=deps)) for it in rulers)
        assert ours == theirs


def test_english_is_tagged_alike_and_can_be_stored(tmp_path):
    nlp, text = (
        spacy.load("en_core_web_sm"),
        "There's nothing  you can't tell 'em, and we have told you that it was hers.",
    )
    before = nlp(text).to_json()
    nlp.add_pipe("mcted_detector")
    nlp.to_disk(tmp_path)
    for copy in (nlp, spacy.load(tmp_path)):
        assert isinstance(copy.get_pipe("attribute_ruler").matcher, LookupMatcher)
        assert copy(text, disable=["mcted_detector"]).to_json() == before
    assert pickle.loads(pickle.dumps(nlp))(text, disable=["mcted_detector"]).to_json() == before
