"""The words that students write around an answer, and what each does to it."""

# What a word stands for. One that spells an item, or an itemset, is never taken for a word.
WORDS = {
    "and": "and, with, 和, 与, 及, 跟, 와, 과, 랑, 및, 그리고",
    "arrow": "then, and then, followed by, before, to, implies, 然后, 推出, 다음, 이면",
    "end": "root, null, also, 루트, 根",
    # These change nothing.
    "space": "i think, i got, answer, answers, ans, the, there, it, its, it's, is, are, was, were, "
    "so, only, just, my, of, for, in, if, has, have, both, appears, appear, occurs, times, "
    "together, left, remain, remains, after pruning, frequent, closed, maximal, strong, item, "
    "items, itemset, itemsets, set, sets, frozenset, rule, rules, candidate, candidates, pattern, "
    "patterns, pair, pairs, path, paths, sequence, sequences, node, nodes, order, f-list, fp-tree, "
    "tree, base, conditional, count, counts, support, supp, sup, confidence, conf, lift, lifts, "
    "we, get, basket, baskets, transactions, customers, σ, ✓, ✔, √, "
    "答案, 答, 只有, 有, 是, 为, 的, 频繁, 项集, 候选, 规则, 支持度, 置信度, 提升度, 计数, 次, 个, "
    "정답, 답, 빈발, 항목집합, 후보, 규칙, 지지도, 신뢰도, 향상도, 개, 회, 번, 만, 이, 가, 은, 는, "
    "입니다",
    # These say that something is out. They may stand in a remark in brackets, or give a reason.
    "aside": "not, no, isn't, aren't, infrequent, rare, missing, pruned, prune, dropped, removed, "
    "fail, fails, cannot be, can't be, below, less than, too low, "
    "∉, ✗, 不, 非, 剪掉, 剪枝, 删除, 去掉, 小于, 低于, "
    "빈발하지, 비빈발, 않음, 않아서, 없음, 제거, 제외",
}
REASONS = "because, b/c, since, as, due to, by, subset, subsets, contains, 因为, 子集, 在, 中, 때문"

LABEL = (
    r"(?:(?:frequent |频繁|候选)?\d-?(?:item ?sets?|项集)|l_?[({]?\d\d?[)}]?(?!\w)"
    r"|[lcf]_?[({]?\d\d?[)}]?(?=\s*(?:[:{]|=(?!>)|is\b))"
    r"|[lc]k?(?=\s*=\s*(?:[{(\[]|[a-z]{2})))\s*(?:[-=]>|[:=→])?"
)
MINIMUM = (  # a reminder of the threshold, as in "min count = 3"
    r"(?:\bmin(?:imum)?[ ._-]*(?:support count|count|sup(?:port|p)?|conf(?:idence)?)|最小支持度)"
    r"(?: ?(?:[=:为]|is) ?\d+(?:\.\d+)?%?)?"
)
ENTRY = (  # what may follow "no": "no candidates" is an answer, and "no idea" is not
    r"\d-|frequent|strong|closed|maximal|item|set|candidate|pair|triple|rule|pattern|sequence|node"
    r"|path|prun|more|new|such"
)
NOTHING = (
    r"(?:there (?:is|are) |(?:it )?is |answer: ?)?"
    r"(?:(?:none|nothing|(?:the )?empty|nil|null|n/?a)(?![a-z])|set\(\)"
    rf"|(?:no|0|-+)(?=\W*$| \(|, [a-z]+ | (?:{ENTRY}))"
    r"|[{(\[] *[})\]]|[∅øφϕ]|[无無]|没有|不存在|空集?|없(?:음|다|습니다|어요)|공집합)"
)
NO_ANSWER = r"\?*|idk|no idea|dunno|(?:i )?(?:don'?t|do not) know|不会|不知道|모름|모르겠\w+"
CONTRARY = {"except", "but", "other", "not", "infrequent"}  # never mere prose
REMARK = r"(?:[,;.(] ?(?:as|so|they|these|which)\b|\(?\b(?:because|since)\b|因为)\D*$"
EXCUSE = r"\s*\(.*\)|[\s,]*(?:because|since|as|all|因为)\b.*"  # may follow "none"
