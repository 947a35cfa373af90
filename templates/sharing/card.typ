// The card of a king, a champion or a wooden spoon. It is given what the sample below has.
// `drawing` is "crown", "cup" or "spoon". A king who played has a `score`. Other cards show their
// `feat` in its place, such as the championship's name.
// To see it: typst compile --font-path fonts --ppi 72 card.typ card.png

#import "theme.typ": *
#import "names.typ": legible, name-plate

#let card = given((
  size: (1200, 630),
  drawing: "crown",
  league: "Night Shift",
  title: "The Spoof King",
  name: "Dana",
  score: (("Won", 3), ("Lost", 9)),
  feat: "Won 3 · Lost 9",
  footnote: "2 Mar – 8 Mar 2026",
))

#let ground = (crown: felt, cup: rgb("#111f3a"), spoon: rgb("#2e1420")).at(card.drawing)
#let lit = (crown: panel, cup: rgb("#203a69"), spoon: rgb("#55243a")).at(card.drawing)

#let ribbon(words) = block(width: 100%, height: 84pt, {
  let notch = (100% - 28pt, 50%)
  place(polygon(fill: ruby, (-250pt, 0%), (100%, 0%), notch, (100%, 100%), (-250pt, 100%)))
  align(horizon, text(52pt, font: serif, words))
})

#let tile(label, figure) = box(fill: lit, radius: 12pt, inset: (x: 22pt, y: 18pt), {
  capitals(label, 26pt)
  h(14pt)
  text(56pt, gold, str(figure))
})

#show: board.with(card.size, ground)

#rays(262pt, 315pt, color.mix((ground, 70%), (lit, 30%)))

#place(dx: 520pt, dy: 54pt, block(width: 624pt, context {
  name-plate(legible(card.league, "Spoof League"), 56pt, 38pt, 24pt)
  v(8pt)
  ribbon(card.title)
  v(28pt)
  let name = legible(card.name, none)
  if name == none {
    name-plate("You know who", 140pt, 84pt, 84pt)
    name-plate("(this server has no font for the name)", 40pt, 28pt, 28pt)
  } else {
    name-plate(name, 180pt, 180pt, 46pt)
  }
  v(34pt)
  if card.score == () {
    text(gold, name-plate(legible(card.feat, "A championship"), 76pt, 52pt, 30pt))
  } else {
    stack(dir: ltr, spacing: 14pt, ..card.score.map(pair => tile(..pair)))
  }
  v(24pt)
  text(30pt, faded, card.footnote)
}))

// The medal lies over the ribbon's end.
#let beads = (paint: brass, thickness: 5pt, dash: (0pt, 14.04pt), cap: "round")
#at(262pt, 315pt, circle(radius: 206pt, fill: lit, stroke: 8pt + gold))
#at(262pt, 315pt, circle(radius: 190pt, stroke: beads))
#at(262pt, 310pt, drawing(card.drawing, 340pt))

#at(92pt, 106pt, sparkle(52pt))
#at(420pt, 82pt, sparkle(32pt))
#at(432pt, 530pt, sparkle(48pt))
#at(104pt, 532pt, sparkle(30pt))
