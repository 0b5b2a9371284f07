from collections import Counter
def detect_facilitators(conversation, candidates):
    asking = Counter(t.speaker for t in conversation.turns if "?" in t.text)
    return sorted(candidates, key=lambda s: -asking[s])[:1]
