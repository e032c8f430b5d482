// A mathematical note: Computer Modern, a narrow text, and centred headings in small capitals.
#let template(title: none, lab: none, body) = {
  set page(margin: (x: 35mm, y: 32mm))
  set text(font: ("New Computer Modern", "New Computer Modern Math"), size: 10.5pt)
  set par(leading: 0.58em, spacing: 0.9em, first-line-indent: 1.2em)
  set heading(numbering: "1.1.")
  show heading: set text(size: 10.5pt)
  show heading: set block(above: 1.7em, below: 0.9em)
  show heading.where(level: 1): set text(weight: "regular")
  show heading.where(level: 1): set align(center)
  show heading.where(level: 1): smallcaps
  show heading.where(body: [Abstract]).or(heading.where(body: [References])): set heading(numbering: none)
  if title != none {
    set par(justify: false)
    align(center, block(below: 1.4em, text(size: 14pt, weight: "bold", title)))
    align(center, block(below: 2.5em, smallcaps(lab)))
  }
  body
}
