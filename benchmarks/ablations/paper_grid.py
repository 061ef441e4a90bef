"""TER-MCEE's published BiLSTM grid beside the default, on documents small enough for it to train on.

The grid's sequence has a step for each token and event slot, so a subset with few records needs far fewer steps.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.ablations.training_run import Runs, over_seeds
from benchmarks.tables import print_table
from recipes.corpora import SPLITS, find_corpus
from recipes.running import run
from spacy_eventx import formats
from spacy_eventx.bundled import default_base
from spacy_eventx.cli.convert import convert

COMPONENT = "ter_mcee_extractor"


def main(
    corpus: str, prepared: Path, most_records: int = 2, longest: int = 700, steps: int = 1000, gpu_id: int = -1
) -> None:
    """PREPARED is the output of recipes.prepare, for any component. --longest counts characters."""
    base = default_base(find_corpus(corpus, COMPONENT)[1].lang)
    with TemporaryDirectory() as scratch:
        subset, sizes = Path(scratch), []
        for split in SPLITS:
            documents = formats.read(prepared / f"{split}.jsonl")
            small = [it for it in documents if len(it.text) <= longest and len(it.events or ()) <= most_records]
            formats.write(subset / f"{split}.jsonl", small)
            sizes.append(f"{len(small):,} {split}")
            if split != "test":
                convert(subset / f"{split}.jsonl", subset / f"{split}.spacy", base=base)
        runs = Runs(corpus, COMPONENT, subset, test=True, gpu_id=gpu_id)

        def score(pair_encoding: str) -> list[float]:
            config = runs.short_config(steps)
            config["components"][COMPONENT]["model"].update(pair_encoding=pair_encoding, event_slots=most_records)
            return runs.score(runs.train(config, seed=0))

        header = [f"{corpus}: {', '.join(sizes)}", *runs.columns]
        print_table(header, ([name, *over_seeds([score(name)])] for name in ("bilstm", "pruned")))


if __name__ == "__main__":
    run(main)
