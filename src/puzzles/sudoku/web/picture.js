// A saved game's small picture for Recent. A given is a dark square, and an entry a blue one.
import { draw, smallPicture } from "../backtrack.web/dom.js";

// The view's `sketch` has the paths of the walls and the clues, and any gaps between grids. A game of version 1 has none until it is opened.
export function picture({ state: { givens, entries }, view: { sketch = {} } }) {
  const { gaps = [] } = sketch, side = Math.sqrt(givens.length + gaps.length), svg = smallPicture(side, side);
  const places = [...Array(side * side).keys()].filter((number) => !gaps.includes(number));
  const line = (d, colour, pixels) => d && draw(svg, "path", { d, fill: "none", stroke: `var(--${colour})`, "stroke-width": pixels, "stroke-linecap": "round", "vector-effect": "non-scaling-stroke" });
  line(sketch.clues, "line", 3);
  line(sketch.walls ?? `M0 0H${side}V${side}H0Z`, "quiet", 1);
  givens.forEach((given, cell) => {
    const place = { x: (places[cell] % side) + 0.2, y: Math.floor(places[cell] / side) + 0.2, width: 0.6, height: 0.6 };
    if (given || entries[cell]) draw(svg, "rect", { ...place, fill: given ? "var(--ink)" : "var(--move)" });
  });
  return svg;
}
