// What every PDF is made of, whatever its template.

#let defaults(title: none, body) = {
  set document(title: title, date: none)
  set page(paper: "a4", margin: 25mm, numbering: "1")
  set text(font: ("Libertinus Serif", "New Computer Modern Math"), size: 11pt)
  set par(justify: true)
  set table(stroke: none, inset: (x: 0.55em, y: 0.35em))
  set figure(gap: 0.8em)
  set figure.caption(separator: [. ])
  show figure: set block(above: 1.3em, below: 1.3em)
  show figure.caption: set text(size: 0.9em)
  // One line is centred, and more are set as a paragraph. A table's caption stays on the page of its first row.
  show figure.caption: it => block(sticky: it.position == top, align(left, it))
  show figure.where(kind: table): set figure.caption(position: top)
  show figure.where(kind: table): set block(breakable: true)
  show table: set par(justify: false)
  show heading: set par(justify: false)
  show quote.where(block: true): set block(spacing: 1.2em)
  show link: set text(fill: rgb("#17407a"))
  show raw.where(block: true): it => block(width: 100%, fill: luma(246), inset: 0.7em, {
    set par(justify: false)
    it
  })
  body
}

// A template may leave out the heading that a link leads to.
#let link-within(target, body) = context if query(target).len() > 0 { link(query(target).first().location(), body) } else { body }

#let shrunk(factor, body) = if factor < 1 { scale(factor * 100%, reflow: true, body) } else { body }

#let boxed(body) = box(stroke: 0.5pt, inset: (x: 0.3em), outset: (y: 0.35em), math.equation(body))

#let numbered-line = [#metadata(none)<numbered-line>]

// Each number stands at the margin, level with its line. An equation that is too wide is scaled to fit.
#let display-equation(numbers, body) = block(spacing: 1em, layout(room => {
  let equation = math.equation(block: true, body)
  let width = measure(equation).width
  let beside = calc.max(0pt, ..numbers.map(number => measure(number).width + 4pt))
  let factor = (room.width - 2 * beside) / calc.max(width, 1pt)
  block(width: 100%, breakable: false, context {
    let start = here()
    align(center, shrunk(factor, box(width: width, equation)))
    for (number, line) in numbers.zip(query(selector(<numbered-line>).after(start))) {
      let baseline = line.location().position().y - start.position().y
      place(top + right, dy: baseline - 0.68em, number)
    }
  })
}))

// Gatebook numbers figures and tables itself, so that they have the same numbers on the page.
#let captioned(body, kind, caption) = if caption == none { align(center, body) } else {
  figure(caption.place + body, kind: kind, numbering: _ => caption.number, caption: caption.words)
}

#let picture(file, caption) = {
  let fitted = layout(room => {
    let natural = measure(image(file))
    image(file, width: natural.width * calc.min(1, room.width / natural.width, 75mm / natural.height))
  })
  captioned(fitted, image, caption)
}

#let data-table(sides, widths, caption, header, ..rows) = {
  let ruled = table(
    columns: widths,
    align: sides,
    table.hline(stroke: 0.7pt),
    table.header(..header.map(strong), table.hline(stroke: 0.4pt)),
    ..rows.pos().flatten(),
    table.hline(stroke: 0.7pt),
  )
  captioned(ruled, table, caption)
}

#let reference-list(..works) = {
  set text(size: 0.92em)
  set par(first-line-indent: 0pt, hanging-indent: 1.2em, spacing: 0.65em, justify: false)
  for work in works.pos() { work + parbreak() }
}

// On a page of its own, in the largest type that fits.
#let appendix(body) = page(margin: 16mm, {
  context [#metadata(here().page()) <appendix-page>]
  let at(size) = {
    set text(size: size)
    set par(leading: 0.5em, spacing: 0.8em, justify: false)
    set table(inset: (x: 0.45em, y: 0.4em))
    body
  }
  layout(room => {
    let fits(size) = measure(at(size), width: room.width).height <= room.height
    let size = (10pt, 9pt, 8pt, 7pt).find(fits)
    at(if size == none { 6.5pt } else { size })
  })
})
