policy:
  gates:
    [
      novelty,
      soundness,
      testability,
      { name: feasibility, afterPromotion: true },
      { name: budget, afterPromotion: true },
    ]
  sections: [Summary, Aims, Background, Approach, Timeline, Risks, Budget, References]
withTests:
  gates:
    [
      novelty,
      soundness,
      testability,
      { name: feasibility, afterPromotion: true },
      { name: budget, afterPromotion: true, requires: [controlled, recomputed] },
    ]
  rows: [Sample size, Person-months, Total cost]
lab: This lab writes grant proposals.
gates:
  novelty: no published or funded work already meets the aims
  soundness: the methods can support the conclusions, with the confounders controlled
  testability: each aim has an outcome that would count as failure, and the power to tell
  feasibility: the people, the data and the time suffice
  budget: the costs follow from the work, and are within the call's limit
briefs:
  R0: Search funders' lists of awards as well as the literature. Record each call's limits and closing date.
  M0: Gather pilot data, effect sizes with their intervals, recruitment or throughput rates, and unit costs, each with its source.
  R3: State two to four aims, none of which depends on another's success. Fix each one's primary outcome, sample size and analysis.
  L: Look for registered studies and funded projects that have not published yet.
  R4: The usual faults are an effect size taken from a small pilot, an aim that hangs on another, and attrition that was left out.
  R6-lite: Give the sample size that the first aim needs.
  R6: The table has a row for each of sample size, recruitment rate, person-months, access to data or equipment, and total cost.
  R7: The aims must stand alone on one page. Give each risk the sign by which you would notice it, and what you would do then.
  R8: Read as a funding panel, against the call's own criteria. Check that the timeline and the budget follow from the table.
archives: |
  To bring in an archive's data, give a `source` record its `url`. A file of a Zenodo record is at `https://zenodo.org/records/<id>/files/<name>`. PubMed counts the papers on a topic at
  `https://eutils.ncbi.nlm.nih.gov/entrez/eutils/esearch.fcgi?db=pubmed&retmode=json&term=<words>`. These addresses have not been tried
  from Gatebook. A funder's database of awards needs an owner to add its host to `allowedHosts`.
