"""Trains a small model towards a facilitation method, with TRL's GRPO and the ofl-evals reward.

    pip install trl
    ofl export dataset transcripts --out dataset --methodology socratic-dialogue
    python examples/grpo.py dataset --methodology socratic-dialogue --steps 3

A few steps run on a laptop's CPU and show that the parts fit. Learning a method takes a GPU, a larger model and far
more contexts.
"""

import argparse

import torch
from datasets import load_dataset
from trl import GRPOConfig, GRPOTrainer

import ofl_evals

CONTEXT_MESSAGES = 3


def shortened(row):
    """The system message and the end of the talk, which keeps a step quick on a CPU."""
    system, *messages = row["prompt"]
    return {"prompt": [system, *messages[-CONTEXT_MESSAGES:]]}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dataset", help="a folder written by `ofl export dataset`")
    parser.add_argument("--methodology", default="socratic-dialogue")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--steps", type=int, default=3)
    parser.add_argument("--out", default="grpo-output")
    arguments = parser.parse_args()

    prompts = load_dataset(arguments.dataset, "examples", split="train").select_columns("prompt").map(shortened)
    on_gpu = torch.cuda.is_available()
    config = GRPOConfig(
        output_dir=arguments.out,
        max_steps=arguments.steps,
        num_generations=4,
        per_device_train_batch_size=4,
        max_completion_length=40,
        learning_rate=1e-5,
        logging_steps=1,
        use_cpu=not on_gpu,
        bf16=on_gpu,
        gradient_checkpointing=False,
        save_strategy="no",
        report_to="none",
    )
    reward = ofl_evals.reward(arguments.methodology)
    trainer = GRPOTrainer(model=arguments.model, reward_funcs=reward, args=config, train_dataset=prompts)
    trainer.train()
    trainer.save_model()


if __name__ == "__main__":
    main()
