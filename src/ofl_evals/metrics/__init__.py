"""Every metric of the framework, from a tagged conversation."""

from ofl_evals.benchmark import Metric, Setting
from ofl_evals.codebook import Codebook
from ofl_evals.metrics import balance, course, flows, process
from ofl_evals.metrics.talk import Talk
from ofl_evals.signatures.types import Match
from ofl_evals.types import Conversation

__all__ = ["measure"]

_METRICS = (
    process.intervention_frequency,
    process.intervention_interval,
    process.intervention_timing,
    process.question_types,
    process.reflections_per_question,
    balance.speaking_balance,
    balance.facilitator_share,
    flows.interaction_mode,
    flows.who_speaks_to_whom,
    balance.dominance,
    balance.rank_balance,
    course.target_distance,
    course.consistency,
)


def measure(
    conversation: Conversation, codebook: Codebook, *, match: Match | None = None, setting: Setting | None = None
) -> dict[str, Metric]:
    """Every metric by its key, always the same keys. One that the transcript cannot show is null, with the reason."""
    talk = Talk(conversation, codebook, match, setting or Setting())
    return {metric.__name__: metric(talk) for metric in _METRICS}
