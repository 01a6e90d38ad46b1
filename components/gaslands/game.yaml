format: 1
name: {en: Gaslands Play Kit, ru: Набор для Gaslands}
description:
  en: >-
    An unofficial play aid for Mike Hutchinson’s game of armed toy cars (Osprey Games), for 2–4 players and 60–90 minutes.
    The full rules are a paid book: see gaslands.com. The templates are not measured from the official ones, so all players should use this set.
  ru: >-
    Неофициальный набор для игры Майка Хатчинсона о гонках с оружием (Osprey Games). Партия на 2–4 игроков идёт 60–90 минут.
    Полные правила продаются книгой, см. gaslands.com. Размеры шаблонов не сверены с официальными, поэтому всем за столом нужен один набор.
version: "1.0"
author: {en: The Punchboard project, ru: Проект Punchboard}
license: MIT
languages: [en, ru]
include: [teams.yaml, templates.yaml, pieces.yaml, garage.yaml, builder.yaml, rules.yaml, procedures.yaml,
          layouts/templates.yaml, layouts/dashboard.yaml, layouts/pieces.yaml, layouts/cover.yaml]

colors:
  rust: "#9c3d17"
  soot: "#24211f"
  warning: "#f4b913"
  sand: "#eee2ca"
  petrol: "#1d5861"
  steel: "#6d7275"
fonts: {heading: fontpkg-russo-one, body: fontpkg-source-sans-3}
icons: icons

rulebook:
  chapters: {en: [rulebook/diagrams.md, rulebook/en.md], ru: [rulebook/diagrams.md, rulebook/ru.md]}
  reference: {en: rulebook/reference.en.md, ru: rulebook/reference.ru.md}
  design: bold
  cover: cover
  index: true
  words:
    ruling: {en: Our ruling, ru: Наше правило}
    chance_of: {en: Chance of <result> damage, ru: "Шанс нанести <result> повреждений"}
  colors: {accent: rust, cover: soot, highlight: warning, paper: sand 30%}
  icon_names:
    ammo: {en: ammo, ru: боеприпасы}
    burst: {en: destructible, ru: разрушаемое}
    hazard: {en: hazard, ru: опасность}
    shift: {en: shift, ru: шифт}
    slide: {en: slide, ru: слайд}
    spin: {en: spin, ru: поворот}
    vote: {en: audience vote, ru: голос зрителей}
  glossary:
    - term: {en: activation|activations|activate|activates, ru: активация|активаци*|активир*}
      text:
        en: "All that one car does in a phase: movement, attack and the wipeout check."
        ru: "Всё, что машина делает за фазу: движение, атака, проверка на потерю управления."
    - term: {en: cans, ru: канистры|канистр*}
      text: {en: The points with which a team is bought., ru: "Очки, за которые набирают команду."}
    - term: {en: end position, ru: конечная позиция|конечную позицию|конечной позицией}
      text: {en: Where a car will stand at the end of its template., ru: "Место в конце шаблона, куда должна встать машина."}
    - term: {en: forced move|forced moves, ru: вынужденное движение}
      text:
        en: A move straight ahead after a flip or a wreck, with no skid dice and no template icons.
        ru: Движение прямо вперёд при кувырке или крушении, без кубиков дрифта и значков шаблона.
    - term: {en: handling, ru: манёвренность|манёвренност*}
      text: {en: The most skid dice that a car may roll., ru: "Наибольшее число кубиков дрифта, которое может бросить машина."}
    - term: {en: hull, ru: корпус|корпус*}
      text: {en: The damage that a car can take before it is wrecked., ru: "Запас прочности: сколько повреждений выдержит машина."}
    - term: {en: pole position, ru: поул-позиция|поул-позици*}
      text: {en: The token of the player who goes first in a phase., ru: "Жетон игрока, который ходит в фазе первым."}
    - term: {en: destructible, ru: разрушаемое|разрушаем*}
      text:
        en: Said of an obstacle that is removed once a car has hit it.
        ru: Так называют препятствие, которое убирают со стола после столкновения.
    - term: {en: burst|bursts, ru: зона|зону|зоны|зон}
      text: {en: The star-shaped template that marks a dropped weapon., ru: "Шаблон-звезда, которым отмечают сброшенное оружие."}
    - term: {en: cover, ru: укрытие|укрыти*}
      text: {en: An obstacle or a car between a weapon and its target., ru: Препятствие или машина между оружием и целью.}
    - term: {en: flip|flips, ru: кувырок|кувырк*}
      text: {en: "The worst result of a wipeout: damage, and a forced move.", ru: "Худший исход потери управления: повреждения и вынужденное движение."}
    - term: {en: wreck|wrecks, ru: остов}
      text: {en: A car with no hull left. It stays as an obstacle., ru: Разбитая машина. Она остаётся на столе как препятствие.}
