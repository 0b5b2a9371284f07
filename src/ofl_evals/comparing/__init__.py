"""What `ofl compare` and `ofl reference` do with files: raw transcripts, processed ones, or folders of either."""

from ofl_evals.comparing.comparisons import Comparison, Difference, compare, compare_conversations
from ofl_evals.comparing.own_references import build_reference, import_pattern
from ofl_evals.comparing.series import Series, compare_series

__all__ = [
    "Comparison",
    "Difference",
    "Series",
    "build_reference",
    "compare",
    "compare_conversations",
    "compare_series",
    "import_pattern",
]
