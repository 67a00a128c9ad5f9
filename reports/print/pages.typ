// A prototype's pages: the rule sheet, any changes, the tiles, any boards and any cards.
// Lengths in the data are millimetres.
// Its strings are shown as they are, and never read as markup.
#let data = json("data.json")
#let (paper-width, paper-height) = data.paper.map(length => length * 1mm)
#let (box-width, box-height) = data.box.map(length => length * 1mm)
#let grey = luma(80)

#set document(title: data.title, date: none)
#set text(font: ("DejaVu Sans", "Noto Sans CJK JP"), size: 9pt, ligatures: false)
#set page(width: paper-width, height: paper-height, margin: 16mm)
#show heading: it => block(above: 1.5em, below: 0.7em, sticky: true, text(size: 1em, it.body))

// Draws a tile within the line to cut along.
#let tile(face, scale: 1) = {
  let unit = scale * 1mm
  box(width: face.width * unit, height: face.height * unit, {
    place(image(face.file, width: 100%, height: 100%, fit: "stretch"))
    place(polygon(stroke: 0.3pt + luma(40), ..face.corners.map(((x, y)) => (x * unit, y * unit))))
  })
}

// Draws a tile that is at most 14 mm high and twice as wide, for a list.
#let small-tile(face) = tile(face, scale: 14 / calc.max(face.height, face.width / 2))

// Sets the words on one line of this width, and cuts them short if it must.
#let within(width, words) = context {
  let letters = words.clusters()
  let shown = words
  while measure(shown).width > width and letters.len() > 1 {
    letters = letters.slice(0, calc.floor(0.9 * letters.len()))
    shown = letters.join() + "…"
  }
  shown
}

#let rule-sheet = {
  block(below: 0.9em, text(size: 2.1em, weight: "bold", data.title))
  text(fill: grey, data.facts)
  if data.changes != none { parbreak() + strong(data.changes.summary) }
  grid(
    columns: (1fr, auto),
    column-gutter: 2em,
    inset: (top: 0.5em),
    heading("You need") + list(..data.pieces),
    if data.start != none { align(center, stack(spacing: 0.6em, small-tile(data.start), "Opening tile")) },
  )
  heading("Rules")
  table(
    columns: (auto, 1fr),
    stroke: (x: none, y: 0.3pt + luma(170)),
    inset: (x, _) => (left: x * 1.4em, right: 0pt, y: 0.65em),
    ..data.rules.map(((topic, paragraphs)) => (strong(topic), stack(spacing: 0.9em, ..paragraphs))).flatten(),
  )
  for remark in data.remarks { par(remark) }
  if data.glossary != () { heading("In the formulas") + list(..data.glossary) }
  if data.left_out != () {
    heading("Left out")
    par("The game has these rules too, but no figure of its balance allows for them.")
    list(..data.left_out)
  }
  if data.key != () {
    heading("On the tiles")
    let entry((file, meaning)) = grid(
      columns: (4.2em, 1fr), column-gutter: 0.6em, align: (center + horizon, horizon),
      image(file, height: 1.9em), meaning,
    )
    grid(columns: (1fr,) * 3, gutter: 0.5em, ..data.key.map(entry))
  }
  if data.origin != "" { block(above: 1.6em, text(fill: grey, size: 0.9em, data.origin)) }
}

// The rule sheet is set in the largest type that keeps it to one page.
#page(
  footer: text(size: 7pt, fill: grey, "Made with tilebalance " + data.version),
  context {
    let sheets = (10pt, 9pt, 8pt, 7pt).map(size => text(size: size, rule-sheet))
    let fits(sheet) = measure(sheet, width: paper-width - 32mm).height <= paper-height - 32mm
    let fitting = sheets.find(fits)
    if fitting == none { sheets.at(2) } else { fitting }
  },
)

// Lists stacks of tiles under a heading, if there are any.
#let listing(title, stacks) = if stacks != () {
  heading(title)
  let entry(design) = grid(
    columns: (auto, 1fr), column-gutter: 0.8em, align: horizon,
    small-tile(design.face), strong(str(design.count) + " ×") + " " + design.name,
  )
  grid(columns: (1fr,) * 3, gutter: 1em, ..stacks.map(design => grid.cell(breakable: false, entry(design))))
}

#if data.changes != none and data.changes.removed + data.stacks != () {
  page({
    block(text(size: 1.6em, weight: "bold", "Changes to the tiles"))
    data.changes.summary
    listing("Take out", data.changes.removed)
    listing("Add, from the next pages", data.stacks)
  })
}

// These place things on a sheet, from its top left corner.
#let at(x, y, body) = place(dx: x, dy: y, body)
#let mark(x, y, across, down) = at(x, y, line(end: (across, down), stroke: 0.4pt))

// The ruler has centimetres above the line, and inches below it.
#let ruler = {
  set text(size: 5pt)
  mark(0mm, 0mm, 4in, 0mm)
  for step in range(101) { mark(step * 1mm, 0mm, 0mm, if calc.rem(step, 10) == 0 { -2.8mm } else { -1mm }) }
  for step in range(17) { mark(step * 0.25in, 0mm, 0mm, if calc.rem(step, 4) == 0 { 2.8mm } else { 1mm }) }
  for step in range(11) { at(step * 1cm + 0.5mm, -2.8mm, str(step) + if step == 10 { " cm" }) }
  for step in range(5) { at(step * 1in + 0.5mm, 1.4mm, str(step) + if step == 4 { " in" }) }
}

// Draws marks beyond the tiles, at both ends of each straight cut. Hexagons have no upright cuts.
#let cut-marks(lefts, tops) = {
  let off = 0.8mm // from a tile to its mark
  let length = 3.5mm
  let xs = lefts.map(x => (x, x + box-width)).flatten()
  let ys = tops.map(y => (y, y + box-height)).flatten()
  for y in ys { mark(xs.first() - off, y, -length, 0mm) + mark(xs.last() + off, y, length, 0mm) }
  if data.stacks.first().face.corners.len() == 4 {
    for x in xs { mark(x, ys.first() - off, 0mm, -length) + mark(x, ys.last() + off, 0mm, length) }
  }
}

// Draws the ruler and the `label` at the foot of a sheet.
#let foot(label) = {
  at(12mm, paper-height - 10mm, ruler)
  at(124mm, paper-height - 12.6mm, text(size: 6.5pt, stack(
    spacing: 1.4mm,
    within(45mm, data.title) + " · " + label,
    "Print at actual size (100%), and check the ruler.",
  )))
}

// The sheets of tiles have every copy, each with its name under it.
#let (lefts, tops) = (data.lefts, data.tops).map(lengths => lengths.map(length => length * 1mm))
#let copies = data.stacks.map(design => {
  let name = box(width: design.face.width * 1mm, align(center, within(design.face.width * 1mm - 2mm, design.name)))
  (stack(spacing: 0.7mm, tile(design.face), text(size: 5pt, fill: grey, name)),) * design.count
})
#let sheets = copies.flatten().chunks(lefts.len() * tops.len())
#for (number, sheet) in sheets.enumerate(start: 1) {
  page(margin: 0mm, {
    let rows = sheet.chunks(lefts.len())
    for (y, row) in tops.zip(rows) { for (x, copy) in lefts.zip(row) { at(x, y, copy) } }
    cut-marks(lefts.slice(0, rows.first().len()), tops.slice(0, rows.len()))
    foot("sheet " + str(number) + " of " + str(sheets.len()))
  })
}

// Draws some spaces of a board. `is-plan` gives each the number of its sheet.
#let board-piece(board, piece, scale: 1, is-plan: false) = {
  let unit = scale * 1mm
  let (width, height) = (0, 1).map(axis => 2 * calc.max(..board.corners.map(corner => corner.at(axis))) * unit)
  let corners = board.corners.map(((x, y)) => (x * unit + width / 2, y * unit + height / 2))
  let centred(body) = place(box(width: width, height: height, align(center + horizon, body)))
  box(width: piece.size.at(0) * unit, height: piece.size.at(1) * unit, for space in piece.spaces {
    let (x, y) = space.at("at").map(length => length * unit)
    at(x - width / 2, y - height / 2, box(width: width, height: height, {
      place(polygon(fill: rgb(space.fill), ..corners))
      if space.face != none {
        // An oblong card that lies sideways is stretched to fill its space all the same.
        let (across, down) = if calc.rem(space.degrees, 180) == 90 { (height, width) } else { (width, height) }
        let picture = image(space.face.file, width: across, height: down, fit: "stretch")
        at((width - across) / 2, (height - down) / 2, rotate(space.degrees * 1deg, box(width: across, height: down, picture)))
      }
      let size = calc.min(width, height) / 7.5
      centred(text(size: size, weight: "bold", fill: grey, stack(spacing: size / 3, ..space.lines)))
      place(polygon(stroke: 0.6pt + luma(40), ..corners))
      if is-plan { at(width / 4, size / 2, text(size: size, highlight(fill: white, str(space.sheet)))) }
    }))
  })
}

// A board that takes several sheets has a plan first.
#for board in data.boards {
  if board.sheets.len() > 1 {
    page({
      block(text(size: 1.6em, weight: "bold", board.title))
      par("Cut out its " + str(board.sheets.len()) + " pieces along their outlines, and tape them together. "
        + "In this plan, each space has the number of its piece.")
      let (width, height) = board.whole.size
      let scale = calc.min((paper-width - 32mm) / 1mm / width, (paper-height - 70mm) / 1mm / height)
      board-piece(board, board.whole, scale: scale, is-plan: true)
    })
  }
  for _ in range(board.copies) {
    for (number, piece) in board.sheets.enumerate(start: 1) {
      page(margin: 0mm, {
        at((paper-width - piece.size.at(0) * 1mm) / 2, 8mm, board-piece(board, piece))
        at(12mm, paper-height - 17mm, text(size: 6.5pt, board.title))
        foot("piece " + str(number) + " of " + str(board.sheets.len()))
      })
    }
  }
}

// Sets a goal card's text in the largest type that fits it. Nine such cards fit on either paper.
#let (card-width, card-height, card-inset) = (59mm, 80mm, 5mm)
#let card(goal) = context {
  let body = {
    block(text(size: 1.3em, weight: "bold", goal.title))
    goal.text
    if goal.players != "" { block(text(fill: grey, "For " + goal.players)) }
  }
  let bodies = (11pt, 9pt, 7pt, 5pt).map(size => text(size: size, body))
  let fits(body) = measure(body, width: card-width - 2 * card-inset).height <= card-height - 2 * card-inset
  let fitting = bodies.find(fits)
  if fitting == none { bodies.last() } else { fitting }
}
#for sheet in data.cards.chunks(9) {
  page(grid(
    columns: (card-width,) * 3, rows: card-height, inset: card-inset,
    ..sheet.map(goal => grid.cell(stroke: 0.3pt + luma(40), card(goal))),
  ))
}
#context [#metadata(counter(page).final().first()) <pages>]
