// For a lab with no preset.
#let template(title: none, lab: none, body) = {
  show heading: set block(above: 1.5em, below: 0.8em)
  show heading.where(level: 1): set text(size: 13pt)
  show heading.where(level: 2): set text(size: 11pt)
  if title != none {
    set par(justify: false)
    block(text(size: 18pt, weight: "bold", title))
    block(below: 2em, lab)
  }
  body
}
