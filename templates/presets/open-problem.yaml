policy:
  gates: [novelty, { name: soundness, anchors: [claim, recompute, rerun] }, { name: feasibility, afterPromotion: true }]
  sections: [Statement, Prior work, Results, Proofs, Open questions, References]
  allowedHosts:
    [
      arxiv.org,
      doi.org,
      zenodo.org,
      oeis.org,
      erdosproblems.com,
      mathoverflow.net,
      zbmath.org,
      github.com,
      wikipedia.org,
    ]
  sandbox: { seconds: 60 }
withTests:
  gates:
    [
      novelty,
      { name: soundness, requires: [controlled, recomputed] },
      { name: feasibility, afterPromotion: true, requires: [controlled, recomputed] },
    ]
  rows: [Remaining work]
lab: This lab works on open problems. An idea is a line of attack, and its lemmas are argued in threads.
gates:
  novelty: the result is not known, under this name or another
  soundness: its key lemmas are verified as claims in threads, or checked by computation
  feasibility: the search or the proof that remains can be finished
briefs:
  R0: Record each problem's source, the best known bounds, and the date on which you last checked that it is open.
  M0: Gather the exact statement, the known cases, and small values as data that code can read.
  R2: State a partial result that is within reach, with every quantifier.
  R3: Break the argument into numbered lemmas, each small enough to be one claim in a thread.
  L: Search for the first terms of any sequence, and for the statement in other fields' words.
  R4: Search small cases for a counterexample to each lemma, in exact arithmetic. A check that stops early supports many false claims.
  R6-lite: Give the size of the search that remains.
  R6: The table has a row for each lemma, which rests on its verified `claim`, one for each computation, and one for the remaining work.
  R7: Keep what is proved, what is computed up to a bound, and what is conjectured plainly apart.
  R8: Read each proof as a referee would, step by step, and check that it uses only what has been verified.
  proposer: Prefer a lemma that an idea's design names. Use exact integers, and state the bound that you really reached.
archives: |
  To bring in known values, give a `source` record their `url`. The terms of an OEIS sequence are a table of two columns at
  `https://oeis.org/A000045/b000045.txt`, with its number in both places. That address has not been tried from Gatebook.
