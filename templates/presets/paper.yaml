policy:
  gates: [novelty, soundness, testability, { name: feasibility, afterPromotion: true }]
  sections: [Abstract, Introduction, Methods, Results, Limitations, Data and code, References]
withTests:
  rows: [Main estimate, Robustness]
lab: This lab writes papers.
gates:
  novelty: the result has not been published
  soundness: the analysis is right, and the result survives reasonable changes to it
  testability: the analysis could have come out against the hypothesis
  feasibility: every number in the text is reproduced from the data
briefs:
  M0: Gather the data as they were received, with their licence and the steps that excluded anything.
  R3: Freeze the analysis before looking at its result. Name the primary outcome, and mark all else as exploratory.
  R4: The usual faults are leakage between sets, a weak baseline, many comparisons, and a result that rests on one choice of threshold.
  R6-lite: Give the main estimate, with its interval.
  R6: The table has a row for each headline number, and one for each check of robustness.
  R7: Quote every number from the table. Say in Limitations what the reviews found and the paper could not mend.
  R8: Read as a journal's referee. Check that the abstract claims no more than the results show.
archives: |
  To bring in an archive's data, give a `source` record its `url`. A file of a Zenodo record is at `https://zenodo.org/records/<id>/files/<name>`. Prefer an address that names a version.
  This one has not been tried from Gatebook. Any other archive needs an owner to add its host to `allowedHosts`.
