// Setting what people typed: in any script, in the room that there is, and never as empty boxes.
// A name is always a string, which Typst does not read as markup. `missing` and `legible`
// measure text, so they need `context`.

// The characters that no font on this machine has. Typst does not report them, but they measure
// the same as U+FFFF, which is in no font.
#let missing(name) = {
  let ink(string) = measure(text(top-edge: "bounds", bottom-edge: "bounds", string))
  name.clusters().dedup().filter(cluster => {
    ink(cluster) == ink("\u{ffff}" * cluster.codepoints().len())
  })
}

// A name survives the loss of an emoji. With a letter missing it is not the name at all.
#let legible(name, instead) = {
  let lost = missing(name)
  let kept = name.clusters().filter(cluster => cluster not in lost).sum(default: "")
  if kept.trim() == "" or lost.any(cluster => cluster.contains(regex("[\p{L}\p{N}]"))) {
    return instead
  }
  kept.split().join(" ")
}

// The name runs in the direction of its own first letter, and keeps to its place: it cannot turn
// words round with a direction override, nor climb over others on a pile of accents.
#let isolated(name) = {
  let overrides = regex("[\u{202a}-\u{202e}\u{2066}-\u{2069}]")
  let pile = regex("(\p{M}{6})\p{M}+")
  let tamed = name.replace(overrides, "").replace(pile, found => found.captures.first())
  "\u{2068}" + tamed + "\u{2069}"
}

// A name as large as its room allows, on as many lines as fit. At the smallest size, words are
// broken, and after that the name is cut short. A numeral comes `after` it.
#let fitted(name, largest, smallest, after: "") = layout(room => {
  let setting(name, size) = text(size, isolated(name) + if after != "" { "\u{a0}" + after })
  let narrow(word, size) = measure(setting(word, size)).width <= room.width
  let low(name, size) = measure(setting(name, size), width: room.width).height <= room.height

  // Typst would end a line after any Chinese, Japanese or Korean character.
  let whole-words = name.replace(regex("[\p{Han}\p{Hira}\p{Kana}\p{Hang}]"), found => {
    found.text + "\u{2060}"
  })
  let size = largest
  while size > smallest {
    if low(whole-words, size) and name.split().all(word => narrow(word, size)) {
      return setting(whole-words, size)
    }
    size *= 0.9
  }

  let breakable(word) = if narrow(word, smallest) { word } else { word.clusters().join("\u{200b}") }
  let pieces = name.split().map(breakable).join(" ").clusters()
  let ending = ""
  while pieces.len() > 1 and not low(pieces.join() + ending, smallest) {
    pieces = pieces.slice(0, int(pieces.len() * 0.9))
    ending = "…"
  }
  setting(pieces.join().trim() + ending, smallest)
})

// The same, in a room of this height and the full width.
#let name-plate(name, height, ..fitting) = block(width: 100%, height: height, {
  align(horizon, fitted(name, ..fitting))
})

// A player's emblem, as site.css draws it. It is given `initial`, `hue`, `finish` and `emoji`.
#let emblem(given, size) = context box(width: size, height: size, {
  let tint(saturation, lightness) = color.hsl(given.hue * 1deg, saturation, lightness)
  let (face, ink) = (
    deep: (tint(75%, 29%), white),
    pale: (tint(85%, 80%), rgb("#111")),
    dark: (rgb("#111"), white),
  ).at(given.finish)
  if given.emoji != "" and missing(given.emoji) == () {
    place(center + horizon, text(size * 0.8, given.emoji))
  } else {
    place(circle(radius: size / 2, fill: face, stroke: size * 0.08 + tint(65%, 60%)))
    place(center + horizon, text(size * 0.55, ink, legible(given.initial, "")))
  }
})
