"""One client for OpenAI and compatible servers, and the tagger that uses it."""

from ofl_evals.llm.client import Client, Usage
from ofl_evals.llm.settings import DEFAULT_MODEL, LlmSettings
from ofl_evals.llm.tagger import LlmTagger

__all__ = ["DEFAULT_MODEL", "Client", "LlmSettings", "LlmTagger", "Usage"]
