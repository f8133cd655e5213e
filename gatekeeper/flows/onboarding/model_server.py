"""What a server of language models says about itself."""

import re
from typing import get_args
from urllib.parse import urlsplit

from gatekeeper.agents.documents import list_at, text_at
from gatekeeper.flows.onboarding.trial import TrialClient
from gatekeeper.project.settings.model import ModelApi

MODEL_PROTOCOLS: tuple[str, ...] = get_args(ModelApi)
_METHODS = "supportedGenerationMethods"
_NOT_FOR_CHAT = re.compile(r"embed|rerank|whisper|tts|image|dall|moderation", re.IGNORECASE)


async def chat_models(trial: TrialClient, protocol: str) -> list[str]:
    if protocol == "ollama":
        listed = await trial.look_up(f"{_root(trial, '/api')}/api/tags")
        names = [text_at(model, "name") for model in list_at(listed, "models")]
    elif protocol == "gemini":
        listed = await trial.look_up(f"{_root(trial, '/v1')}/v1beta/models")
        models = (each for each in list_at(listed, "models") if "generateContent" in list_at(each, _METHODS))
        names = [text_at(model, "name").removeprefix("models/") for model in models]
    else:
        listed = await trial.look_up(f"{_root(trial, '/v1')}/v1/models")
        names = [text_at(model, "id") for model in list_at(listed, "data")]
    return [name for name in names if name and not _NOT_FOR_CHAT.search(name)]


async def is_ollama(trial: TrialClient) -> bool:
    """It speaks OpenAI's and Anthropic's APIs too, and under each it lists its models in its own way."""
    return bool(await chat_models(trial, "ollama"))


def _root(trial: TrialClient, api: str) -> str:
    before, found, _ = urlsplit(trial.url).path.partition(api)
    return before if found else ""
