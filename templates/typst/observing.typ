// A case for telescope time: A4, 11 point, narrow margins and numbered sections, to make the most of a few pages.
#let template(title: none, lab: none, body) = {
  set page(margin: (x: 20mm, y: 22mm), header: text(size: 9pt)[Observing proposal #h(1fr) #lab])
  set par(leading: 0.55em, spacing: 0.9em)
  set heading(numbering: "1.1.")
  show heading: set text(size: 11pt)
  show heading.where(level: 1): set text(size: 12pt)
  show heading: set block(above: 1.2em, below: 0.6em)
  show heading.where(body: [Abstract]).or(heading.where(body: [References])): set heading(numbering: none)
  if title != none {
    set par(justify: false)
    align(center, text(size: 15pt, weight: "bold", title))
    line(length: 100%, stroke: 0.6pt)
  }
  body
}
