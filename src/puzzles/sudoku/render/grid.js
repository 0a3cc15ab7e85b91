// Draws a grid from the data of svg.py, and knows none of its rules.
// A shape is [tag, attributes, text, layer]. Digits count from 1. A colour is a name from draw/shapes.py.
import { draw } from "../backtrack.draw.pages/draw.js";

export function makeGrid(element, { viewBox, frame, corners, givens, colours, stamps }) {
  const svg = draw(element, "svg", { viewBox: viewBox.join(" "), role: "img", "aria-label": "The grid", "text-anchor": "middle" });
  const picture = draw(svg, "g"), layers = [];
  let drawn = [];

  function put([tag, attributes, text, layer], more = {}) {
    while (layers.length <= layer) layers.push(draw(picture, "g"));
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
  return { svg, put, tint, cross, write, fill, clear, ...scrolling(svg, viewBox, colours.paper) };
}

// For a grid that is larger than the element in which it scrolls.
function scrolling(svg, [left, top, width, height], paper) {
  const BAND = 1.5; // The depth of the band of column numbers, in font sizes.
  const CLEARANCE = 0.3; // Between a row's number and the inner edge of its band, in font sizes.
  const RESULT = ".removed, .placed", WHOLE_STEP = `${RESULT}, .pattern, .claim, .nudge`;
  const ofRowNumber = (attribute) => Number(svg.querySelector(".row-number").getAttribute(attribute));
  const breadth = () => ofRowNumber("x") - left + CLEARANCE * ofRowNumber("font-size");
  const depth = () => BAND * ofRowNumber("font-size");
  const scale = () => svg.getBoundingClientRect().width / width;

  // The row and column numbers stay at the edges of the scroller, on bands that cover what passes under them.
  function pinNumbers(scroller) {
    const [rows, columns] = [[".row-number", breadth(), height], [".column-number", width, depth()]].map(([kind, across, down]) => {
      const band = draw(svg, "g", { "pointer-events": "none" });
      draw(band, "rect", { x: left, y: top, width: across, height: down, fill: paper });
      band.append(...svg.querySelectorAll(kind));
      return band;
    });
    const corner = draw(svg, "rect", { x: left, y: top, width: breadth(), height: depth(), fill: paper });

    function follow() {
      const view = scroller.getBoundingClientRect(), box = svg.getBoundingClientRect();
      const [x, y] = ["left", "top"].map((side) => Math.max(0, (view[side] - box[side]) / scale()) || 0);
      for (const [band, dx, dy] of [[rows, x, 0], [columns, 0, y], [corner, x, y]]) {
        band.setAttribute("transform", `translate(${dx} ${dy})`);
        (band.firstElementChild ?? band).setAttribute("opacity", dx || dy ? 1 : 0);
      }
    }
    scroller.addEventListener("scroll", follow);
    new ResizeObserver(follow).observe(svg);
    follow();
  }

  // Scrolls to the first of these lists of shapes that fits, or else to the first shape of the last that has any.
  function reveal(scroller, choices = [WHOLE_STEP, RESULT].map((kinds) => svg.querySelectorAll(kinds))) {
    const view = scroller.getBoundingClientRect(), inset = breadth() * scale();
    const sides = [["left", "right", scroller.clientWidth], ["top", "bottom", scroller.clientHeight]];
    const spans = (shapes) => sides.map(([low, high, length]) => {
      const boxes = shapes.map((shape) => shape.getBoundingClientRect()), start = view[low] + inset;
      const from = Math.min(...boxes.map((box) => box[low])) - start, to = Math.max(...boxes.map((box) => box[high])) - start;
      return { from, to, room: length - inset };
    });
    const lists = choices.map((shapes) => [...shapes]).filter((shapes) => shapes.length);
    if (!lists.length) return;
    const chosen = lists.map(spans).find((both) => both.every(({ from, to, room }) => to - from <= room)) ?? spans(lists.at(-1).slice(0, 1));
    scroller.scrollBy(...chosen.map(({ from, to, room }) => (from >= 0 && to <= room ? 0 : (from + to - room) / 2)));
  }

  return { pinNumbers, reveal };
}
