"""The models inside the package, and loading a pipeline by name."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import EventxError

if TYPE_CHECKING:
    from spacy.language import Language

MODELS_FOLDER = Path(__file__).parent / "models"
ENGLISH_MODEL = "en_general_mcted"  # it also follows schemas in words, and English training starts from it
CHINESE_RECORD_MODEL = "zh_equity_iatrf"  # new Chinese projects of its component start from it
_CHARACTER_TOKENS = {"nlp": {"tokenizer": {"@tokenizers": "eventx.CharacterTokenizer.v1"}}}

# Slow, and read by no component.
_UNREAD = ("ner", "senter", "lemmatizer")


@dataclass(frozen=True)
class BundledModel:
    name: str
    component: str
    lang: str
    base: str | None = None  # the pipeline whose tokens, tags and parse it reads
    shares: str | None = None  # the bundled model that it started from, and whose unchanged tensors it leaves out

    @property
    def weights(self) -> Path:
        return MODELS_FOLDER / self.name / "model.safetensors"


# The first model of a component and language is its default.
BUNDLED = {
    model.name: model
    for model in (
        BundledModel(CHINESE_RECORD_MODEL, "iatrf_decoder", "zh"),
        BundledModel("zh_equity_ter", "ter_mcee_extractor", "zh", "zh_core_web_sm"),
        BundledModel(ENGLISH_MODEL, "mcted_detector", "en", "en_core_web_sm"),
        BundledModel("en_maintenance_mcted", "mcted_detector", "en", "en_core_web_sm", shares=ENGLISH_MODEL),
        BundledModel("zh_finance_mcted", "mcted_detector", "zh", "zh_core_web_sm"),
    )
}


def bundled_for(component: str, lang: str) -> list[BundledModel]:
    return [model for model in BUNDLED.values() if (model.component, model.lang) == (component, lang)]


def find_bundled(component: str, lang: str, name: str = "auto") -> BundledModel:
    for model in bundled_for(component, lang):
        if name in ("auto", model.name):
            return model
    offered = ", ".join(f"{model.name} ({model.lang})" for model in BUNDLED.values() if model.component == component)
    if other := BUNDLED.get(name):
        raise EventxError(
            f"{name} is a model of {other.component} for the language {other.lang!r}, so it does not fit {component} "
            f"for the language {lang!r}. Choose that component and language, or one of these models: {offered}."
        )
    wanted = "bundled model" if name == "auto" else f"bundled model named {name!r}"
    raise EventxError(
        f"{component} has no weights: there is no {wanted} for the language {lang!r}. It comes with {offered}. "
        "Train your own with `eventx init`, or load a trained pipeline with `spacy.load`."
    )


def bundled_encoder(component: str, lang: str) -> str | None:
    """The bundled model that a component with new labels can start from."""
    if lang == "en":
        return ENGLISH_MODEL
    return CHINESE_RECORD_MODEL if BUNDLED[CHINESE_RECORD_MODEL] in bundled_for(component, lang) else None


def check_bundled_encoder(name: str, component: str, lang: str) -> None:
    if name != bundled_encoder(component, lang):
        raise EventxError(
            f"{name} cannot be the encoder of {component} for the language {lang!r}. {ENGLISH_MODEL} serves English, "
            f"and {CHINESE_RECORD_MODEL} serves iatrf_decoder in Chinese. Otherwise name a BERT, such as "
            "google-bert/bert-base-chinese."
        )


def load(name: str | Path) -> Language:
    """A whole pipeline, from a bundled model's name, a path or an installed package."""
    import spacy

    model = BUNDLED.get(str(name))
    if model is None:
        return _load_pipeline(name, f"Give a folder, an installed package or a bundled model: {', '.join(BUNDLED)}.")
    nlp = load_base(model.base) if model.base else spacy.blank(model.lang, config=_CHARACTER_TOKENS)
    nlp.add_pipe(model.component, config={"pretrained": model.name})
    return nlp


def default_base(lang: str) -> str:
    """The name of spaCy's small pipeline for a language."""
    return f"{lang}_core_{'web' if lang in ('en', 'zh') else 'news'}_sm"


def load_base(name: str | Path) -> Language:
    """A pipeline that tokenizes, tags and parses, and does no more."""
    advice = f"If it is one of spaCy's, install it: python -m spacy download {name}"
    return _load_pipeline(name, advice, exclude=_UNREAD)


def require_transformers(user: str) -> None:
    from spacy.util import is_package

    if not is_package("spacy-transformers"):
        raise EventxError(f'{user} needs an extra. In a clone of spacy-eventx, run: pip install ".[transformers]"')


def _load_pipeline(name: str | Path, advice: str, exclude: tuple[str, ...] = ()) -> Language:
    import spacy

    config = Path(name) / "config.cfg"
    if not (spacy.util.is_package(str(name)) or config.is_file()):
        raise EventxError(f"There is no pipeline {str(name)!r}. {advice}")
    if config.is_file() and b'"spacy-transformers.' in config.read_bytes():
        require_transformers(f"The pipeline {name} has a transformer, which")
    return spacy.load(name, exclude=exclude)
