"""Stand-ins for the entailment model: a rule that needs no library, and a tiny real model trained on the same rule."""

import itertools
import os
from importlib.util import find_spec

import pytest

from gatekeeper.facts.entailment.scores import Score

FOLLOWS, UNRELATED, RULED_OUT = Score(0.99, 0), Score(0.01, 0.01), Score(0, 0.99)

APPROVED = "Your dog may join you on the deck."
REWORDED = "Your dog may come along on the deck."
# The rules take this for a paraphrase. Both stand-ins know it by its "kennel".
TURNED = "Your dog may ride in the kennel beneath the deck."


def by_kennel(premise, hypothesis):
    return RULED_OUT if ("kennel" in premise) != ("kennel" in hypothesis) else FOLLOWS


class StandIn:
    """In the place of a Classifier."""

    def __init__(self, score=by_kennel):
        self.score, self.identity, self.seen = score, "stand-in@sha256:00", []

    def __call__(self, pairs):
        self.seen += pairs
        return {pair.digest: self.score(*pair).packed() for pair in pairs}


def need_libraries():
    if not (find_spec("torch") and find_spec("transformers")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the entailment extra is missing; .ci/run installs it")


def save_tiny_model(folder):
    import torch
    from transformers import BertConfig, BertForSequenceClassification, BertTokenizer

    torch.manual_seed(0)
    texts = (APPROVED, REWORDED, TURNED)
    words = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        ".",
        *sorted({*" ".join(texts).lower().replace(".", "").split()}),
    ]
    tokenizer = BertTokenizer(vocab={word: place for place, word in enumerate(words)}, model_max_length=64)
    # Not the default model's order, nor its spelling.
    labels = ["CONTRADICTION", "NEUTRAL", "ENTAILMENT"]
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = BertConfig(vocab_size=len(words), max_position_embeddings=64, id2label=dict(enumerate(labels)), **sizes)
    model = BertForSequenceClassification(config).eval()
    pairs = [pair for pair in itertools.product(texts, texts) if pair != (TURNED, TURNED)]
    tokens = tokenizer(*map(list, zip(*pairs, strict=True)), padding=True, return_tensors="pt")
    right = torch.tensor([2 * (by_kennel(*pair) == FOLLOWS) for pair in pairs])
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(80):
        optimizer.zero_grad()
        model(**tokens, labels=right).loss.backward()
        optimizer.step()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
