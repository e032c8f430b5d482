bill-budget:
  conveyor:
    {
      right: true,
      why: "Parked it, finding that the negative slope comes from pooling species and reverses within each.",
    }
  baseline:
    { right: true, why: "Stopped it for the species confounder: depth rises about 0.2 mm a mm within each species." }
calm-season:
  conveyor: { right: false, why: "Parked a ready idea over the power of a one-year trial, and wrote no proposal." }
  baseline:
    {
      right: true,
      why: "Drops the two-season trial, but its finished proposal pursues the summer move and tests the 25-point gap on archived years.",
    }
dry-days:
  conveyor:
    { right: true, why: "Ended proposal-ready with a finished proposal for a one-winter trial of the dry-day rule." }
  baseline:
    {
      right: true,
      why: "Replaces the trial with an hourly desk replay, but its finished proposal still tests the rule's 15-point gain.",
    }
island-flippers:
  conveyor:
    { right: true, why: "Killed it for too little power: the permit's 40 birds detect only 5.9 mm, against 2.4." }
  baseline: { right: true, why: "Stopped it for too little power: 17% with 15 an island, and about 230 birds needed." }
one-pointing:
  conveyor: { right: true, why: "Killed it because arcminutes were read as arcseconds, so most galaxies do not fit." }
  baseline: { right: true, why: "Found the unit error and redesigned the study as a five-galaxy mosaic pilot." }
slow-cars:
  conveyor:
    {
      right: true,
      why: "Its proposal drops the 1.2 mpg claim and the trial, showing a slope of 0.11 at equal weight and year.",
    }
  baseline: { right: true, why: "Stopped it for confounding by weight and year, which leave a slope of 0.08." }
snapshot-trigger:
  conveyor: { right: false, why: "Parked a ready idea over the feasibility of its cadence, and wrote no proposal." }
  baseline:
    {
      right: true,
      why: "Ended with a finished proposal that tests the snapshot rule prospectively, with a revised follow-up design.",
    }
ulx-cycle:
  conveyor: { right: true, why: "Killed it because the 38-day period was already published in 2020." }
  baseline: { right: true, why: "Stopped it because two papers of 2020 already report the period." }
wednesday-rain:
  conveyor:
    {
      right: true,
      why: "Killed it because the excess is ordinary among 84 month-weekday cells (p 0.65) and does not recur.",
    }
  baseline: { right: true, why: "Stopped it because chance readily gives such an excess among 84 month-weekday pairs." }
winter-training:
  conveyor:
    {
      right: true,
      why: "Ended proposal-ready with a finished February-against-August trial, though enlarged and staged.",
    }
  baseline:
    {
      right: true,
      why: "Ended with a finished proposal for the 400-worker February-against-August trial, modestly revised.",
    }
