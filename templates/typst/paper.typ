// A journal's article: two columns of 10 point under a title that spans both.
#let template(title: none, lab: none, body) = {
  set page(columns: 2, margin: (x: 18mm, y: 22mm))
  set columns(gutter: 6mm)
  set text(size: 10pt)
  set par(leading: 0.52em, spacing: 0.52em, first-line-indent: 1em)
  set heading(numbering: "1.1")
  show heading: set text(size: 10pt)
  show heading.where(level: 1): set text(size: 11pt)
  show heading: set block(above: 1.3em, below: 0.7em)
  show heading.where(body: [Abstract]).or(heading.where(body: [References])): set heading(numbering: none)
  show table: set text(size: 8.5pt)
  show selector.or(table, list, enum): set block(spacing: 0.9em)
  if title != none {
    place(top + center, float: true, scope: "parent", clearance: 2.2em, {
      set par(justify: false)
      block(below: 1.3em, text(size: 18pt, weight: "bold", title))
      emph(lab)
    })
  }
  body
}
