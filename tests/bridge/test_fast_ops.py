import numpy as np
import spacy

from spacy_eventx.bridge.fast_ops import OneDnnOps
from spacy_eventx.encoder.linear import HAS_ONEDNN, LEAST_ROWS


def test_spacys_components_give_the_same_once_ours_is_added():
    nlp, text = spacy.load("en_core_web_sm"), "Rebels did not attack the town on Monday, Reuters said. " * 30
    before = nlp(text)
    nlp.add_pipe("mcted_detector")
    assert isinstance(nlp.get_pipe("tok2vec").model.ops, OneDnnOps) == HAS_ONEDNN
    after = nlp(text, disable=["mcted_detector"])
    assert len(after) > LEAST_ROWS and np.allclose(after.tensor, before.tensor, atol=1e-3)
    assert after.to_json() == before.to_json()
