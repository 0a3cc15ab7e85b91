// A cell is 100 units wide. A move is 65536 * cell + tile, and a tile is 4 * piece + turns.
// The parts of a tile come from svg.py, each as the arguments of draw(): a tag, its attributes and its text.
import { draw } from "../backtrack.draw.pages/draw.js";

export function makeBoard(element, { rows, cols, pieces, edges, captions, backgrounds }) {
  const svg = draw(element, "svg", { viewBox: `-3 -3 ${100 * cols + 6} ${100 * rows + 6}`, role: "img", "aria-label": "The board" });
  const centre = (cell) => [100 * (cell % cols) + 50, 100 * Math.floor(cell / cols) + 50];
  const square = { x: -50, y: -50, width: 100, height: 100 };
  const inCell = (layer, cell) => draw(layer, "g", { transform: `translate(${centre(cell)})` });
  const cells = pieces.map((_, cell) => ({ group: inCell(svg, cell), tile: null })), above = draw(svg, "g");

  function drawTile(group, tile, background) {
    const piece = pieces[tile >> 2];
    if (!piece) return draw(group, ...backgrounds.empty);
    const marks = piece.flatMap((label, side) => edges[label][(side + tile) % 4]);
    for (const part of [background, ...marks, ...captions[tile]]) draw(group, ...part);
  }

  return (board, event) => {
    cells.forEach((cell, number) => {
      if (cell.tile === board[number]) return;
      cell.group.replaceChildren();
      drawTile(cell.group, (cell.tile = board[number]), backgrounds.placed);
    });
    above.replaceChildren();
    const ring = { fill: "none", "stroke-width": 4 };
    if (event?.kind === "solution") draw(above, "rect", { ...ring, width: 100 * cols, height: 100 * rows, stroke: "var(--good)" });
    if (event?.move == null) return;
    const cell = event.move >> 16, group = inCell(above, cell);
    if (event.kind !== "reject") return draw(group, "rect", { ...square, ...ring, stroke: event.kind === "place" ? "var(--move)" : "#e6a700" });
    drawTile(group, event.move & 65535, backgrounds.rejected);
    const [x, y] = centre(event.clash).map((at, axis) => (at - centre(cell)[axis]) / 2);
    const ends = { x1: x - y, y1: y - x, x2: x + y, y2: y + x };
    draw(group, "line", { ...ends, class: "clash", stroke: "var(--bad)", "stroke-width": 6, "stroke-linecap": "round" });
  };
}
