// A case for funding: US Letter, one-inch margins, 11 point, ruled sections and "Page 1 of 9".
#let template(title: none, lab: none, body) = {
  let accent = rgb("#1c3557")
  set page(
    paper: "us-letter",
    margin: 1in,
    header: text(size: 9pt)[#lab #h(1fr) Research proposal],
    footer: context align(right, text(size: 9pt)[Page #here().page() of #counter(page).final().first()]),
  )
  set par(justify: false)
  set heading(numbering: "A.1.")
  show heading: set text(size: 11pt, fill: accent)
  show heading.where(level: 1): it => block(
    width: 100%, above: 1.6em, below: 0.8em, sticky: true,
    stroke: (bottom: 0.6pt + accent), inset: (bottom: 0.35em), text(size: 13pt, it),
  )
  if title != none { block(below: 1.5em, text(size: 18pt, weight: "bold", fill: accent, title)) }
  body
}
