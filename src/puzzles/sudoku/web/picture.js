// A saved game's small picture for Recent. A given is a dark square, and an entry a blue one.
import { draw, smallPicture } from "../backtrack.web/dom.js";

// The view's `sketch` has the paths of the walls and the clues. A game of version 1 has none until it is opened.
export function picture({ state: { givens, entries }, view: { sketch = {} } }) {
  const size = Math.sqrt(givens.length), svg = smallPicture(size, size);
  const line = (d, colour, pixels) => d && draw(svg, "path", { d, fill: "none", stroke: `var(--${colour})`, "stroke-width": pixels, "stroke-linecap": "round", "vector-effect": "non-scaling-stroke" });
  line(sketch.clues, "line", 3);
  line(`M0 0H${size}V${size}H0Z${sketch.walls ?? ""}`, "quiet", 1);
  givens.forEach((given, cell) => {
    const place = { x: (cell % size) + 0.2, y: Math.floor(cell / size) + 0.2, width: 0.6, height: 0.6 };
    if (given || entries[cell]) draw(svg, "rect", { ...place, fill: given ? "var(--ink)" : "var(--move)" });
  });
  return svg;
}
