// Draws a grid from the data of svg.py, and knows none of its rules.
// A shape is [tag, attributes, text, layer]. Digits count from 1. A colour is a name from draw/shapes.py.
import { draw } from "../backtrack.draw.pages/draw.js";

export function makeGrid(element, { viewBox, frame, corners, givens, colours, stamps }) {
  const svg = draw(element, "svg", { viewBox: viewBox.join(" "), role: "img", "aria-label": "The grid", "text-anchor": "middle" });
  const layers = [];
  let drawn = [];

  function put([tag, attributes, text, layer], more = {}) {
    while (layers.length <= layer) layers.push(draw(svg, "g"));
    drawn.push(draw(layers[layer], tag, { ...attributes, ...more }, text));
    return drawn.at(-1);
  }

  const stamp = (shape, cell, colour) =>
    put(shape, { transform: `translate(${corners[cell]})`, "data-cell": cell, ...(colour && { fill: colours[colour] }) });
  const tint = (cell, colour) => stamp(stamps.tint, cell, colour);
  const cross = (cell) => stamp(stamps.cross, cell);
  const write = (cell, digit, colour) => (givens[cell] ? stamp(stamps.givens[digit - 1], cell) : stamp(stamps.digits[digit - 1], cell, colour));

  // Each cell gets its digit, or else a pencil mark for each bit of its candidates.
  function fill(digits, candidates = []) {
    digits.forEach((digit, cell) => {
      if (digit) write(cell, digit);
      else stamps.marks.forEach((mark, bit) => (candidates[cell] >> bit) & 1 && stamp(mark, cell));
    });
  }

  // Takes away all but the frame.
  function clear() {
    for (const each of drawn) each.remove();
    drawn = [];
  }

  for (const shape of frame) put(shape);
  drawn = [];
  return { svg, put, tint, cross, write, fill, clear };
}
