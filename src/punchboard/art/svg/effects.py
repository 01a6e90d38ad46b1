"""Applies an element's filter, mask, clip and blend mode to what it draws."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from punchboard.art.bitmaps import Bitmap
from punchboard.art.svg import pixels, values
from punchboard.art.svg.areas import covered, extent
from punchboard.art.svg.context import SvgContext, SvgScope, box_of
from punchboard.art.svg.styles import Style
from punchboard.drawing import WHITE, Color, Group, Item, Shape, walk
from punchboard.geometry import IDENTITY, Box, Matrix, Path, Size

_PRIMITIVES = frozenset(
    """
    feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting
    feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR
    feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight
    feSpecularLighting feSpotLight feTile feTurbulence
    """.split()  # noqa: SIM905
)


class SvgEffects:
    """Applies one element's effects. `bounds` gives its bounding box, which is slow to find."""

    def __init__(
        self, context: SvgContext, style: Style, scope: SvgScope, bounds: Callable[[], Box]
    ) -> None:
        self._context, self._style, self._scope, self._bounds = context, style, scope, bounds

    def filtered(self, items: list[Item]) -> list[Item]:
        given = self._style.get("filter", "none")
        source = self._context.linked(self._style, "filter", "filter", self._scope)
        if given == "none" or (source is None and values.reference(given)[0]):
            return items
        from punchboard.art.svg.work import PixelEffect, filter_step

        holder = pixels.markup("g", items, filter=given)
        if source is None:
            holder.set("color", self._context.color("currentcolor", self._style).hex)
            self._context.effects.append(PixelEffect(*self._size(self._bounds()), given.count("(")))
        else:
            own = self._context.definition(source)
            region = self._region(own, "filterUnits")
            if min(region.size) <= 0 or not len(source):
                return []
            definition = pixels.markup("filter", filterUnits="userSpaceOnUse", **region._asdict())
            definition.set("primitiveUnits", own.get("primitiveUnits", "userSpaceOnUse"))
            self._add_primitives(definition, source, own, holder)
            holder.set("filter", pixels.define(holder, definition))
            unit = self._scope.matrix.scale
            if own.get("primitiveUnits") == "objectBoundingBox":
                unit *= max(self._bounds().size)
            self._context.effects += (
                filter_step(it, *self._size(region), unit) for it in definition
            )
        return [pixels.pixel_group(holder, "a filter", items)]

    def masked(self, items: list[Item]) -> list[Item]:
        if (source := self._context.linked(self._style, "mask", "mask", self._scope)) is None:
            return items
        own = self._context.definition(source)
        region = self._region(own, "maskUnits")
        matrix = IDENTITY
        if own.get("maskContentUnits") == "objectBoundingBox":
            matrix = Matrix.onto(self._bounds())
        if min(*region.size, matrix.scale) <= 0:
            return []
        kind, clips = own.get("mask-type", "luminance"), self._context.clips
        if (key := (source, self._scope.port, matrix)) not in clips:
            inner = self._inside(source).moved(matrix)
            content = [Group(tuple(self._context.children(source, own, inner)), matrix)]
            if _is_stencil(content, kind):
                clips[key] = covered(content)
        if key in clips:
            return [Group((Group(tuple(items), clip=clips[key]),), clip=Path.rect(region))]
        from punchboard.art.svg.work import PixelEffect

        self._context.effects.append(PixelEffect(*self._size(extent(items))))
        holder = pixels.markup("g", items)
        mask = pixels.markup("mask", content, maskUnits="userSpaceOnUse", **region._asdict())
        mask.set("mask-type", kind)
        holder.set("mask", pixels.define(holder, mask))
        return [pixels.pixel_group(holder, "a mask", items)]

    def clip(self, style: Style, scope: SvgScope) -> Path | None:
        if (source := self._context.linked(style, "clip-path", "clipPath", scope)) is None:
            return None
        own = self._context.definition(source)
        matrix = values.transform(own.get("transform", ""))
        if own.get("clipPathUnits") == "objectBoundingBox":
            matrix = Matrix.onto(self._bounds()).then(matrix)
        inner = scope._replace(within=(*scope.within, source), purpose="clip")
        if (key := (source, scope.port, IDENTITY)) not in self._context.clips:
            shapes = (each for each in source if each.tag != "g")
            self._context.clips[key] = covered(self._context.children(shapes, own, inner))
        path = self._context.clips[key]
        path = path if matrix == IDENTITY else path.transformed(matrix)
        if (second := self.clip(own, inner)) is None:
            return path
        return covered([Group((Shape(path, even_odd=True),), clip=second)])

    def blended(self, items: list[Item]) -> list[Item]:
        mode = self._style.get("mix-blend-mode", "normal")
        if mode != "normal":
            holder = pixels.markup("g", items, style=f"mix-blend-mode:{mode}")
            return [pixels.pixel_group(holder, "a blend mode", items, blends=True)]
        if self._style.get("isolation") != "isolate":
            return items
        if not any(group.blends for group in pixels.pixel_groups(items)):
            return items
        holder = pixels.markup("g", items, style="isolation:isolate")
        return [pixels.pixel_group(holder, "a blend mode")]

    def _size(self, box: Box) -> Size:
        return box.transformed(self._scope.matrix).size

    def _inside(self, source: Element) -> SvgScope:
        return self._scope._replace(within=(*self._scope.within, source))

    def _region(self, own: Style, units: str) -> Box:
        if own.get(units) == "userSpaceOnUse":
            return box_of(own, self._scope.port, "120%", "-10%")
        return box_of(own, Size(1.0, 1.0), "120%", "-10%").transformed(Matrix.onto(self._bounds()))

    def _add_primitives(self, to: Element, source: Element, parent: Style, holder: Element) -> None:
        """Copies the steps of a filter, with their colours and pictures resolved."""
        context = self._context
        for step in source:
            if step.tag not in _PRIMITIVES:
                continue
            style = context.styles.of(step, parent)
            kept = step.attrib.keys() - {"href", "style", "class", "id"}
            to.append(copy := Element(step.tag, {key: step.attrib[key] for key in sorted(kept)}))
            linear = style.get("color-interpolation-filters", "linearrgb") == "linearrgb"
            copy.set("color-interpolation-filters", "linearRGB" if linear else "sRGB")
            opacity = values.share(style.get("flood-opacity", "1"))
            flood = context.color(style.get("flood-color", "black"), style, opacity)
            copy.attrib |= {"flood-color": flood.hex, "flood-opacity": str(flood.alpha)}
            copy.set(
                "lighting-color", context.color(style.get("lighting-color", "#fff"), style).hex
            )
            if step.tag == "feImage":
                copy.set("href", self._image_link(style.get("href", ""), source, holder))
            self._add_primitives(copy, step, style, holder)

    def _image_link(self, link: str, source: Element, holder: Element) -> str:
        context = self._context
        if not link.startswith("#"):
            if isinstance(picture := context.document.picture(link), Bitmap):
                return pixels.markup("g", [picture.image(Box(0, 0, 1, 1))])[0].attrib["href"]
            if picture:
                context.document.warn("an SVG picture inside a filter")
            return "#"
        target = context.document.target(link)
        if target is None or target in self._scope.within:
            return "#"
        drawn = pixels.markup("g", context.draw(target, {}, self._inside(source)))
        return values.reference(pixels.define(holder, drawn))[0]


def _is_stencil(content: list[Group], kind: str) -> bool:
    """Says whether a mask shows each point fully or not at all, so that it is really a clip."""
    return not pixels.pixel_groups(content) and all(
        isinstance(item, Shape)
        and isinstance(item.fill, Color)
        and (item.fill.alpha == 1 if kind == "alpha" else item.fill == WHITE)
        and all(group.opacity == 1 for group in within)
        for item, _, within in walk(content)
    )
