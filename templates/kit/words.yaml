# The words that a kit prints on its cover and in its margins. English stands in for any other language.
en:
  decimal-point: "."
  cover: Cover
  edition: Print-and-play kit
  version: version {version}
  page: page {page} of {pages}
  mm: mm
  fronts: fronts
  backs: backs
  back: back
  fold: fold along the chain line
  tile: tile {tile}
  copy: copy {copy}
  assembly: Assembly map
  reference: Quick reference
  contents: In this kit
  pages: Pages
  count: Count
  size: Size, mm
  more: and {count} more
  lasered: From the laser files
  supply: You also need
  fasteners: Paper fasteners
  withdraw: Take out of your box
  update: Only what is new or changed
  part: A part of the game
  kind-card: Cards
  kind-sheet: Sheets
  kind-marker: Markers
  kind-standee: Standees
  kind-die: Dice
  kind-board: Boards
  kind-template: Templates
  kind-token: Tokens
  kind-tile: Tiles
  kind-divider: Dividers
  kind-dial: Dials
  kind-box: Boxes
  print: Print
  print-size: On **{paper}** paper at **actual size** (100%), never “fit to page”. Where a margin has a bar, it must measure what it says.
  print-single: Print on one side only.
  print-long-edge: Print the whole file **double-sided**, flipped on the **long edge**.
  print-short-edge: Print the whole file **double-sided**, flipped on the **short edge**.
  print-stock: "**{pages}:** {stock}."
  stock-sleeved: card of 200–300 g/m², or paper in sleeves
  stock-card: card of 200–300 g/m²
  stock-cardboard: heavy card, or paper glued to cardboard
  stock-heavy-card: the heaviest card that your printer takes
  stock-label: self-adhesive label paper
  stock-paper: plain paper
  cut: Cut
  cut-marks: Lay a steel ruler between each pair of crop marks, and cut with a sharp knife. Cut only between the two, so that the marks and the other pieces stay whole.
  cut-lines: Cut markers and other shapes along their grey outline.
  cut-folds: Dashed lines are folds. Score them with a blunt point, and do not cut them.
  cut-seams: On tiles, the dashes are seams instead.
  cut-fronts: Cut from the front.
  assemble: Assemble
  assemble-fold: Before cutting, fold each sheet that has a chain line along it, print outward, and glue the halves together.
  assemble-unfolded: "Glue the separate backs to their fronts: {names}."
  assemble-tiles: Join the tiles as the assembly map shows ({names}).
  assemble-folded: Fold each standee's strip into a tent with its print outward, and glue the blank floor over the hatched tab.
  assemble-slotted: Cut out the slots of each standee, which suit stock {thickness} mm thick, and push the figure down across its foot.
  assemble-dial: Cut out each dial's window and both hub holes. Lay the small disc on the wheel, and join them with a paper fastener.
  assemble-dice: Score each die's net, fold it, and glue the tabs inside.
  assemble-split: Join the parts of each net as the assembly map shows ({names}).
  assemble-tuck: Fold a tuck box with its print outward, glue the hatched tab inside the far wall, and tuck in both ends.
  assemble-telescope: Fold up the walls of a base and of its lid, and glue the hatched tabs inside.
  assemble-tray: Mount a tray's panels on board {thickness} mm thick before you cut them. Glue the dividers to the floor first, and then the walls.
  assemble-sort: Count the pieces against the list above.
  assembly-steps: Start with the top left tile. Cut each next tile along the dashed seams at its top and left, lay it on its neighbours' seams so that the marks and the art meet, and glue it down. Trim the outer edge last.
  assembly-size: "{size} mm · tiles: {count}"
  assembly-net: Cut out the parts of a box. Glue each tab that has a number under the part with that number, up to the tab's line, so that the art meets. Then fold the box.
  assembly-parts: "{size} mm · parts: {count}"
  glue-under: glue under part {part}
  part-lid: lid
  part-base: base
  panel-floor: floor
  panel-front: front
  panel-back: back
  panel-left: left
  panel-right: right
  panel-lid: lid
  panel-row: row-{number}
  panel-column: column-{number}
  assembly-page: p. {page}
  calibration: Back offset
  calibration-steps: |-
    **1.** Print both pages on one sheet at actual size, flipped on the {edge}, with the settings that you will use for the kit.
    **2.** Hold the sheet up to a light, with the scales facing you.
    **3.** Read each scale where the line on the other side crosses it.
    **4.** Build with those two numbers, as in **--back-offset {example}**.
    **5.** To make sure, make this sheet again with that flag. Both lines now cross at 0.
  calibration-front: Read the scales on the other side.
  calibration-applied: This sheet is already corrected by {offset}. Add what you read to that.
  long-edge: long edge
  short-edge: short edge
ru:
  decimal-point: ","
  cover: Обложка
  edition: Набор для печати
  version: версия {version}
  page: стр. {page} из {pages}
  mm: мм
  fronts: лицевая сторона
  backs: оборот
  back: оборот
  fold: согните по штрихпунктиру
  tile: часть {tile}
  copy: экземпляр {copy}
  assembly: Схема сборки
  reference: Памятка
  contents: В наборе
  pages: Страницы
  count: Штук
  size: Размер, мм
  more: и ещё {count}
  lasered: Из файлов для лазера
  supply: Также понадобится
  fasteners: Брадсы
  withdraw: Уберите из коробки
  update: Только новое и изменённое
  part: Часть игры
  kind-card: Карты
  kind-sheet: Листы
  kind-marker: Жетоны
  kind-standee: Фигурки
  kind-die: Кубики
  kind-board: Поля
  kind-template: Шаблоны
  kind-token: Фишки
  kind-tile: Плитки
  kind-divider: Разделители
  kind-dial: Счётчики
  kind-box: Коробки
  print: Напечатайте
  print-size: На бумаге **{paper}** в **реальном размере** (100%), без подгонки под страницу. Длина линейки на полях должна совпасть с подписью.
  print-single: Печатайте с одной стороны.
  print-long-edge: Печатайте весь файл **с двух сторон** с переворотом по **длинному краю**.
  print-short-edge: Печатайте весь файл **с двух сторон** с переворотом по **короткому краю**.
  print-stock: "**{pages}:** {stock}."
  stock-sleeved: картон 200–300 г/м² или бумага в протекторах
  stock-card: картон 200–300 г/м²
  stock-cardboard: плотный картон или бумага, наклеенная на картон
  stock-heavy-card: самый плотный картон, который берёт принтер
  stock-label: самоклеящаяся бумага
  stock-paper: обычная бумага
  cut: Вырежьте
  cut-marks: Приложите стальную линейку к паре меток реза и режьте острым ножом. Режьте только от метки до метки, чтобы не задеть их и другие детали.
  cut-lines: Жетоны и фигурные детали вырезайте по серому контуру.
  cut-folds: Пунктир — это сгибы. Продавите их тупым концом, но не режьте.
  cut-seams: На частях для склейки пунктиром отмечены швы.
  cut-fronts: Режьте с лицевой стороны.
  assemble: Соберите
  assemble-fold: Перед резкой согните листы по штрихпунктиру рисунком наружу и склейте половины.
  assemble-unfolded: "Приклейте отдельные обороты к лицевым сторонам: {names}."
  assemble-tiles: "Склейте из частей по схеме сборки: {names}."
  assemble-folded: Сложите полоску каждой фигурки домиком рисунком наружу и приклейте чистое дно к заштрихованному клапану.
  assemble-slotted: Вырежьте у фигурок прорези (под материал толщиной {thickness} мм) и вставьте каждую в подставку крест-накрест.
  assemble-dial: Вырежьте у счётчиков окошки и отверстия. Положите малый диск на большой и соедините их брадсом.
  assemble-dice: Продавите сгибы на развёртках кубиков, сложите их и приклейте клапаны изнутри.
  assemble-split: "Склейте развёртки по схеме сборки: {names}."
  assemble-tuck: Сложите коробочку рисунком наружу, приклейте заштрихованный клапан изнутри к дальней стенке и закройте оба торца.
  assemble-telescope: Поднимите стенки дна и крышки и приклейте заштрихованные клапаны изнутри.
  assemble-tray: Перед резкой наклейте детали лотка на картон толщиной {thickness} мм. Сначала приклейте ко дну перегородки, затем стенки.
  assemble-sort: Сверьте детали со списком выше.
  assembly-steps: Начните с левой верхней части. Каждую следующую обрежьте по пунктирным швам сверху и слева, приложите к швам соседних частей так, чтобы совпали метки и рисунок, и приклейте. Внешний край обрежьте в конце.
  assembly-size: "{size} мм · частей: {count}"
  assembly-net: Вырежьте части коробки. Каждый клапан с номером приклейте под часть с этим номером до линии на клапане, чтобы совпал рисунок. Затем сложите коробку.
  assembly-parts: "{size} мм · частей: {count}"
  glue-under: приклеить под часть {part}
  part-lid: крышка
  part-base: дно
  panel-floor: дно
  panel-front: спереди
  panel-back: сзади
  panel-left: слева
  panel-right: справа
  panel-lid: крышка
  panel-row: ряд {number}
  panel-column: столбец {number}
  assembly-page: стр. {page}
  calibration: Сдвиг оборота
  calibration-steps: |-
    **1.** Напечатайте обе страницы на одном листе в реальном размере с переворотом по {edge} и с теми же настройками, что и для набора.
    **2.** Посмотрите лист на просвет, держа его шкалами к себе.
    **3.** Прочтите каждую шкалу там, где её пересекает линия с другой стороны.
    **4.** Укажите оба числа при сборке, например **--back-offset {example}**.
    **5.** Для проверки создайте этот лист ещё раз с тем же флагом. Обе линии пройдут через 0.
  calibration-front: Шкалы находятся на другой стороне.
  calibration-applied: Этот лист уже сдвинут на {offset}. Прибавьте показания к этим числам.
  long-edge: длинному краю
  short-edge: короткому краю
