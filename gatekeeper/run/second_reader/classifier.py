"""The model itself, on this machine's processor."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.text import listed, one_line
from gatekeeper.facts.entailment.scores import Pair, Score
from gatekeeper.run.second_reader.model_files import model_files

_LIBRARIES = ("huggingface_hub", "torch", "transformers")
_MOST_TOKENS = 512
_BATCH = 8


class Classifier:
    def __init__(self, named: str | None, project: Path) -> None:
        """Raises NoVerdictError if the libraries or the model cannot be had."""
        if missing := [library for library in _LIBRARIES if not find_spec(library)]:
            raise NoVerdictError(
                f"`reader: entailment` needs {listed(missing)}, which this installation lacks.",
                "In Gatekeeper's source folder, run: pip install '.[entailment]'",
            )
        try:
            files = model_files(named, project)
            self._load(files.folder)
        except NoVerdictError:
            raise
        except Exception as problem:  # Each library has its own errors for a damaged file.
            raise NoVerdictError(f"Cannot load the entailment model: {one_line(str(problem), 300)}") from problem
        self.identity = str(files)

    def __call__(self, pairs: Sequence[Pair]) -> dict[str, int]:
        """The packed score of each pair, by its digest."""
        # A batch is padded to its longest pair.
        by_length = sorted(pairs, key=lambda pair: len(pair.premise) + len(pair.hypothesis))
        batches = (by_length[start : start + _BATCH] for start in range(0, len(pairs), _BATCH))
        try:
            return {
                pair.digest: score.packed()
                for batch in batches
                for pair, score in zip(batch, self._scores(batch), strict=True)
            }
        except (RuntimeError, ValueError, IndexError) as problem:
            raise NoVerdictError(f"The entailment model failed: {one_line(str(problem), 300)}") from problem

    def _load(self, folder: Path) -> None:
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer
        from transformers.utils import logging

        logging.disable_progress_bar()
        logging.set_verbosity_error()
        # Half precision is several times faster on a processor that has it, and far slower on any other.
        precision = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
        only_data = {"local_files_only": True, "trust_remote_code": False}
        self._tokenizer = AutoTokenizer.from_pretrained(folder, **only_data)
        self._model, loaded = AutoModelForSequenceClassification.from_pretrained(
            folder, use_safetensors=True, dtype=precision, output_loading_info=True, **only_data
        )
        labels = {label.lower(): place for place, label in self._model.config.id2label.items()}
        # Weights that the file lacks would be made up at random.
        if loaded["missing_keys"] or not labels.keys() >= set(Score._fields):
            raise ValueError(f"the model in {folder} was not trained to tell entailment from contradiction.")
        self._columns = [labels[each] for each in Score._fields]

    def _scores(self, batch: Sequence[Pair]) -> list[Score]:
        import torch

        premises, hypotheses = map(list, zip(*batch, strict=True))
        limit = min(_MOST_TOKENS, self._tokenizer.model_max_length)
        tokens = self._tokenizer(
            premises, hypotheses, padding=True, truncation=True, max_length=limit, return_tensors="pt"
        )
        with torch.inference_mode():
            chances = self._model(**tokens).logits.float().softmax(-1)
        return [Score(*row) for row in chances[:, self._columns].tolist()]
