"""Defines points, boxes and transforms."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]


class Size(NamedTuple):
    width: float
    height: float


class Seams(NamedTuple):
    """Seams are the upright and the level lines along which a large piece is parted."""

    x: tuple[float, ...] = ()
    y: tuple[float, ...] = ()


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def around(points: Iterable[Point]) -> Box:
        xs, ys = zip(*(list(points) or [(0.0, 0.0)]), strict=True)
        x, y = min(xs), min(ys)
        return Box(x, y, max(xs) - x, max(ys) - y)

    @staticmethod
    def centred(centre: Point, width: float, height: float) -> Box:
        return Box(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @staticmethod
    def enclosing(boxes: Iterable[Box]) -> Box:
        return Box.around(corner for box in boxes for corner in box.corners)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        """Returns the corners clockwise from the top left."""
        x, y, right, bottom = self.x, self.y, self.right, self.bottom
        return (x, y), (right, y), (right, bottom), (x, bottom)

    def grown(self, by: float) -> Box:
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def transformed(self, matrix: Matrix) -> Box:
        return self if matrix is IDENTITY else Box.around(map(matrix.apply, self.corners))

    def intersection(self, other: Box) -> Box | None:
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Box(x, y, width, height) if width > 0 and height > 0 else None

    def covers(self, point: Point) -> bool:
        return 0 <= point[0] - self.x <= self.width and 0 <= point[1] - self.y <= self.height

    def contains(self, other: Box, slack: float = 1e-6) -> bool:
        x, y, width, height = other
        across = self.x - slack <= x and x + width <= self.x + self.width + slack
        return across and self.y - slack <= y and y + height <= self.y + self.height + slack

    def overlaps(self, other: Box, slack: float = 1e-6) -> bool:
        """Boxes that only touch do not overlap."""
        return (
            min(self.right, other.right) - max(self.x, other.x) > slack
            and min(self.bottom, other.bottom) - max(self.y, other.y) > slack
        )


class Matrix(NamedTuple):
    """A Matrix is an affine transform, in the order in which SVG and PDF write it."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    @staticmethod
    def translation(x: float, y: float) -> Matrix:
        return Matrix(1.0, 0.0, 0.0, 1.0, x, y)

    @staticmethod
    def scaling(x: float, y: float | None = None) -> Matrix:
        return Matrix(x, 0.0, 0.0, x if y is None else y)

    @staticmethod
    def onto(box: Box) -> Matrix:
        """Returns the transform that takes the unit square to the box."""
        return Matrix(box.width, 0.0, 0.0, box.height, box.x, box.y)

    @staticmethod
    def mirroring(width: float) -> Matrix:
        """Turns a thing of this width over from left to right, where it lies."""
        return Matrix(-1.0, 0.0, 0.0, 1.0, width, 0.0)

    @staticmethod
    def rotation(degrees: float, about: Point = (0.0, 0.0)) -> Matrix:
        # Rounded so that quarter turns are exact.
        cos = round(math.cos(math.radians(degrees)), 15)
        sin = round(math.sin(math.radians(degrees)), 15)
        x, y = about
        return Matrix(cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y)

    def then(self, other: Matrix) -> Matrix:
        """Returns this transform followed by `other`."""
        a, b, c, d, e, f = self
        return Matrix(
            a * other.a + b * other.c,
            a * other.b + b * other.d,
            c * other.a + d * other.c,
            c * other.b + d * other.d,
            *other.apply((e, f)),
        )

    def apply(self, point: Point) -> Point:
        x, y = point
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def inverse(self) -> Matrix:
        a, b, c, d, e, f = self
        det = a * d - b * c
        return Matrix(
            d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det
        )

    @property
    def scale(self) -> float:
        """Returns the factor by which lengths grow, on average."""
        return math.sqrt(abs(self.a * self.d - self.b * self.c))


IDENTITY = Matrix()


class Pose(NamedTuple):
    """A Pose is a place and a heading: 0 is up the page, and 90 is to the right."""

    x: float
    y: float
    heading: float = 0.0

    @property
    def matrix(self) -> Matrix:
        """Takes what is drawn at the origin, heading up, to this pose."""
        return Matrix.rotation(self.heading).then(Matrix.translation(self.x, self.y))
