format: 1
name: {en: Roman Legions, ru: Римские легионы}
description:
  en: Hold the Roman frontier against three Germanic tribes. For 1 player, in about 30 minutes.
  ru: Удержите границу Рима под натиском трёх племён. Для одного игрока, около 30 минут.
version: "2.0"
author: {en: The Punchboard project, ru: Проект Punchboard}
license: MIT
languages: [en, ru]
include: [rules.yaml, advice.yaml, board.yaml, layouts/cards.yaml, layouts/board.yaml, layouts/pieces.yaml, layouts/box.yaml,
          layouts/cover.yaml]

colors:
  crimson: "#8f2118"
  gold: "#d3a13c"
  parchment: "#f3e7c8"
  ink: "#2b1d14"
  purple: "#562350"
  forest: "#35502e"
  river: "#7fb0bd"
  earth: "#b9955f"
  tribe-a: "#1d4f86"
  tribe-b: "#e39a2b"
  tribe-c: "#221c1a"
styles:
  title: {font: heading, bold: true, caps: true}
  timing: {pill: purple, font: condensed, bold: true, caps: true}
  trouble: {color: crimson, words: [":ruin:", ":flame:", ":no-javelins:"]}
fonts: {heading: fontpkg-spectral, body: fontpkg-pt-serif}
icons: icons

decks:
  deck:
    name: {en: Cards, ru: Карты}
    size: poker
    layout: card
    back: eagle
    cards: [cards/heroes.yaml, cards/units.yaml, cards/events.yaml]
    fields:
      type: [hero, unit, event]
      dice: {type: int, min: 1, max: 5, optional: true}    # of a unit, or of a commander's ability
      range: {type: int, min: 1, max: 3, optional: true}
      cavalry: bool
      javelins: bool
      senior: bool                                         # the Legate and the Tribune
      beyond: bool                                         # he attacks only beyond the limes
      spent: bool                                          # discarded once the ability is used

sheets:
  scores:
    name: {en: Score sheet, ru: Лист подсчёта очков}
    size: [190, 88.9]
    layout: scores
    entries:
      - {id: score-sheet, name: {en: Victory points, ru: Победные очки}}

markers:
  army-a: &army
    name: {en: Alamanni, ru: Аламанны}
    size: [22, 32]
    standee: {kind: folded, depth: 12}
    layout: army
    stays: true
    color: tribe-a
    data: {road: A, strength: 6, emblem: axe}
  army-b:
    <<: *army
    name: {en: Burgundians, ru: Бургунды}
    color: tribe-b
    data: {road: B, strength: 4, emblem: wolf}
  army-c:
    <<: *army
    name: {en: Chatti, ru: Хатты}
    color: tribe-c
    data: {road: C, strength: 7, emblem: horns}
  destruction:
    name: {en: Destruction, ru: Разрушение}
    count: 2
    size: 20
    radius: 2
    icon: ruin
    color: ink
    stock: card
    layout: trouble
  revolt:
    name: {en: Revolt, ru: Восстание}
    size: 20
    radius: 2
    icon: flame
    color: crimson
    stock: card
    layout: trouble
  no-javelins:
    name: {en: No javelins, ru: Нет дротиков}
    size: 20
    radius: 2
    icon: no-javelins
    color: purple
    stock: card
    layout: trouble

dials:
  strength-a:
    name: {en: Alamanni dial, ru: Счётчик аламаннов}
    values: "{{ range(game.markers.army_a.strength, 0, -1) }}"
    size: 42
    stock: card
    color: tribe-a
    layout: strength
    data: {tribe: "{{ game.markers.army_a }}"}
  strength-b:
    name: {en: Burgundian dial, ru: Счётчик бургундов}
    values: "{{ range(game.markers.army_b.strength, 0, -1) }}"
    size: 42
    stock: card
    color: tribe-b
    layout: strength
    data: {tribe: "{{ game.markers.army_b }}"}
  strength-c:
    name: {en: Chatti dial, ru: Счётчик хаттов}
    values: "{{ range(game.markers.army_c.strength, 0, -1) }}"
    size: 42
    stock: card
    color: tribe-c
    layout: strength
    data: {tribe: "{{ game.markers.army_c }}"}

dice:
  d6: {name: {en: Six-sided dice, ru: Шестигранные кубики}, count: 5}

boxes:
  deck-box:
    name: {en: Deck box, ru: Коробочка}
    kind: tuck
    fits: deck
    color: crimson 80% black
    faces: {front: box-front, back: box-back}
    layout: box-side

rulebook:
  chapters: {en: rulebook/en.md, ru: rulebook/ru.md}
  reference: {en: rulebook/reference.en.md, ru: rulebook/reference.ru.md}
  design: classic
  cover: book-cover
  index: true
  colors: {accent: crimson, cover: crimson 70% black, highlight: gold, paper: parchment 35%}
  icon_names:
    axe: {en: axe, ru: топор}
    bridge: {en: bridge, ru: мост}
    eagle: {en: eagle, ru: орёл}
    horns: {en: horns, ru: рога}
    horse: {en: horse, ru: конь}
    javelins: {en: javelins, ru: дротики}
    no-javelins: {en: no javelins, ru: нет дротиков}
    ruin: {en: ruin, ru: руины}
    shovel: {en: shovel, ru: лопата}
    wolf: {en: wolf, ru: волк}
  glossary:
    - term: {en: limes, ru: лимес|лимес*}
      text:
        en: The Roman frontier wall, pronounced LEE-mess. It runs across the board and crosses all three roads.
        ru: Укреплённая граница империи. Тянется через всё поле и пересекает три дороги.
    - term: {en: sector|sectors, ru: сектор|сектор*}
      text:
        en: A round space on a road. The numeral beside it is the range that you need to attack an army there.
        ru: Круглая клетка дороги. Цифра рядом с ней — дальность, нужная для атаки на стоящую там армию.
    - term: {en: post|posts, ru: пост|посту|поста|посты|постах}
      text:
        en: "A place from which a commander can use his ability. There are three: the shovel post, the camp post and the village post."
        ru: "Место, с которого командир применяет свойство. Постов три: с лопатой, в лагере и в деревне."
    - term: {en: retreat|retreats, ru: отступление|отступает|отступают}
      text:
        en: An army that retreats moves back along its road, but never past the sector where it started.
        ru: Отступая, армия идёт назад по своей дороге, но не дальше сектора, с которого начала игру.
    - term: {en: discard pile, ru: отбой|отбоя|отбое}
      text:
        en: The face-up pile of used cards. You may look through it at any time. A commander there is alive.
        ru: Открытая стопка сыгранных и сброшенных карт. Её можно просматривать. Командир в отбое жив.
