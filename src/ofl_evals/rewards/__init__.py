"""A reward for training facilitators, in TRL's shape."""

from ofl_evals.rewards.scoring import Breakdown, Reward, reward

__all__ = ["Breakdown", "Reward", "reward"]
