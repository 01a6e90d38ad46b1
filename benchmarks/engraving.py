"""One laser part with many dots. Exits 1 if four times the dots cost over five times more."""

from pathlib import Path

from benchmarks.timing import build, heading, row, scratch

SIDES = (50, 100)
GAME = """
format: 1
name: Dots
markers: {plate: {size: [180, 180], layout: dots}}
layouts:
  dots:
    - let: {pitch: PITCH}
    - group:
        repeat: SIDE
        as: a
        items:
          - ellipse:
              repeat: SIDE
              as: b
              box: ["{{ 5 + a * pitch }}", "{{ 5 + b * pitch }}", SIZE, SIZE]
              fill: black
              laser: ROLE
"""
CASES = {
    "Engraved, 1 mm across": {"PITCH": 1.7, "SIZE": 1, "ROLE": "engrave"},
    "Engraved, 0.3 mm across and close together": {"PITCH": 0.4, "SIZE": 0.3, "ROLE": "engrave"},
    "Cut out, 1 mm across": {"PITCH": 1.7, "SIZE": 1, "ROLE": "cut"},
}


def cpu_time(folder: Path, values: dict[str, object]) -> float:
    text = GAME
    for name, value in values.items():
        text = text.replace(name, str(value))
    (folder / "game.yaml").write_text(text)
    return build(folder, "--only", "laser").cpu


def main() -> int:
    heading("Dots", *(f"{side**2:,}" for side in SIDES))
    passed = True
    with scratch() as folder:
        for name, values in CASES.items():
            few, many = (cpu_time(folder, {**values, "SIDE": side}) for side in SIDES)
            row(name, f"{few:.1f} s", f"{many:.1f} s")
            passed &= many <= 5 * few
    return int(not passed)
