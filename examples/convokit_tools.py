"""Runs ConvoKit's own tools on an export, and prints what they say of each facilitator.

    pip install convokit && python -m spacy download en_core_web_sm
    ofl export convokit transcripts --out corpus
    python examples/convokit_tools.py corpus

The first run downloads distilgpt2.
"""

import argparse
import contextlib
import sys
from collections import Counter
from statistics import fmean

import numpy as np
import torch
from convokit import Corpus
from convokit.coordination import Coordination
from convokit.politenessStrategies import PolitenessStrategies
from convokit.redirection import LikelihoodModel, Redirection
from convokit.speakerConvoDiversity import SpeakerConvoDiversity
from convokit.text_processing import TextParser
from transformers import AutoModelForCausalLM, AutoTokenizer

CRAFT_CALL = """\
    from convokit.forecaster import Forecaster  # needs convokit[llm]
    from convokit.forecaster.CRAFTModel import CRAFTModel
    Forecaster(forecaster_model=CRAFTModel("craft-wiki-finetuned"), labeler=lambda conversation: 0).transform(corpus)"""


class SmallLanguageModel(LikelihoodModel):
    """Gives ConvoKit's Redirection the log-probability of a reply, in place of the gated Gemma model."""

    def __init__(self, name="distilbert/distilgpt2", max_length=96):
        super().__init__()
        self.name, self.max_length = name, max_length
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForCausalLM.from_pretrained(name).eval()

    def fit(self, train_data, val_data):
        raise NotImplementedError("This example uses the language model as it was pretrained.")

    def transform(self, test_data, verbosity=None):
        return [
            {id: self.log_probability(contexts[id], replies[id]) for id in contexts if id in replies}
            for contexts, replies in zip(*test_data, strict=True)
        ]

    @torch.inference_mode()
    def log_probability(self, context, reply):
        before = self.tokenizer.encode("\n\n".join(context) + "\n\n", verbose=False)[-self.max_length :]
        after = self.tokenizer.encode("\n\n".join(reply), verbose=False)[: self.max_length // 3]
        logits = self.model(torch.tensor([before + after]), logits_to_keep=len(after) + 1).logits[0, :-1]
        return logits.log_softmax(-1)[range(len(after)), after].sum().item()


def is_facilitator(speaker):
    return speaker.meta["role"] == "facilitator"


def figure(values):
    known = [value for value in values if value is not None and np.isfinite(value)]
    return f"{fmean(known):.3f}" if known else "too little text"


def politeness(speaker):
    turns = [utterance.meta["politeness_strategies"] for utterance in speaker.iter_utterances()]
    used = Counter(key.split("==")[1] for flags in turns for key, flag in flags.items() if flag)
    return ", ".join(f"{name} {count / len(turns):.0%}" for name, count in used.most_common(5)) or "none"


def coordination(corpus, tool, speaker):
    def own(other):
        return other.id == speaker.id

    def led(other):
        return other.meta["conversation"] == speaker.meta["conversation"] and not is_facilitator(other)

    scores = (tool.summarize(corpus, *pair) for pair in ((own, led), (led, own)))
    towards, back = (figure([score.aggregate() if score else None]) for score in scores)
    return f"{towards} towards the participants, {back} from them"


def diversity(corpus, speaker):
    return figure(corpus.get_speaker_convo_info(speaker.id, id, "diversity") for id in speaker.get_conversation_ids())


def redirection(speaker):
    """ConvoKit measures a turn's effect on the reply. The `redirect` tag is about what the turn sets out to do."""
    scores = {True: [], False: []}
    for utterance in speaker.iter_utterances():
        if utterance.meta.get("redirection") is not None:
            scores["redirect" in (utterance.meta["tags"] or {}).get("how", [])].append(utterance.meta["redirection"])
    sides = (("turns tagged `redirect`", scores[True]), ("other turns", scores[False]))
    return "; ".join(f"{figure(own)} on {len(own)} {name}" if own else f"no {name}" for name, own in sides)


def two_sided(conversation):
    return len({utterance.meta["role"] for utterance in conversation.iter_utterances()}) == 2


def main(folder):
    # ConvoKit reports its progress on standard output.
    with contextlib.redirect_stdout(sys.stderr):
        corpus = Corpus(filename=folder)
        PolitenessStrategies().transform(TextParser().transform(corpus))
        coordinating = Coordination()
        coordinating.fit(corpus)
        coordinating.transform(corpus)
        TextParser(output_field="tokens").transform(corpus)
        corpus.organize_speaker_convo_history()
        np.random.seed(0)
        sizes = {"cmp_sample_size": 20, "ref_sample_size": 50, "n_iters": 20}
        SpeakerConvoDiversity("diversity", aux_input=sizes).transform(corpus)
        Redirection(SmallLanguageModel()).transform(corpus, selector=two_sided)

    for speaker in corpus.iter_speakers(is_facilitator):
        print(f"{speaker.meta['label']} of {speaker.meta['conversation']}")
        print(f"  Politeness strategies, by share of turns: {politeness(speaker)}")
        print(f"  Linguistic coordination: {coordination(corpus, coordinating, speaker)}")
        print(f"  Linguistic diversity, in nats: {diversity(corpus, speaker)}")
        print(f"  Redirection: {redirection(speaker)}")

    # The forecaster reads each conversation in the order of its timestamps, along one chain of replies.
    ready = all(
        talk.check_integrity(verbose=False)
        and [utterance.id for utterance in talk.get_chronological_utterance_list()] == talk.get_utterance_ids()
        for talk in corpus.iter_conversations()
    )
    print(f"\nCRAFT was not run: its weights come from Cornell's server. Input contract met: {ready}. The call is")
    print(CRAFT_CALL)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", help="a folder written by `ofl export convokit`")
    main(parser.parse_args().corpus)
