// The pieces, drawn as in a replay, with a button over each edge. An edge's place is 4 * piece + side.
import { byId, make, makeTabStop } from "../backtrack.web/dom.js";
import { makeBoard } from "../puzzles.scramble.render/replay.js";

export const SIDES = ["top", "right", "bottom", "left"];
export const edgeName = (place) => `Piece ${(place >> 2) + 1}, ${SIDES[place % 4]} edge`;

// The first argument is what the task `open` returns. This returns show(picture), point(places) and focus(place).
// A picture has `edges`, the number of each edge's label, and any of these:
//   tiles     a board, in place of the pieces in their own order
//   selected  a place, which makes every edge a button
//   suspects  a map from some places to the signs on them, which makes those buttons
export function makePieces({ drawing, labels }, { onFocus, onClick }) {
  const { rows, cols } = drawing, element = byId("board"), picture = make("div");
  const layer = make("div", { id: "edges", role: "group", ariaLabel: "Edges" });
  const buttons = drawing.pieces.flatMap(() => {
    const piece = layer.appendChild(make("div"));
    return SIDES.map(() => piece.appendChild(make("button")));
  });
  buttons.forEach((button, place) => {
    button.style.setProperty("--side", place % 4);
    Object.assign(button, { onfocus: () => onFocus(place), onclick: () => onClick(place) });
  });
  element.style.setProperty("--rows", rows);
  element.style.setProperty("--cols", cols);
  layer.style.inset = `${300 / (100 * rows + 6)}% ${300 / (100 * cols + 6)}%`; // The drawing has a margin of 3 units.
  element.replaceChildren(picture, layer);
  const parts = [SIDES.map(() => []), ...drawing.pieces[0].map((label) => drawing.edges[label])]; // The first is an empty edge.

  function show({ edges, tiles = null, selected = null, suspects = new Map() }) {
    const pieces = drawing.pieces.map((_, piece) => edges.slice(4 * piece, 4 * piece + 4));
    picture.replaceChildren();
    makeBoard(picture, { ...drawing, pieces, edges: parts })(tiles ?? pieces.map((_, piece) => 4 * piece));
    picture.ariaHidden = true; // The buttons and the list of the solution say it better.
    layer.hidden = Boolean(tiles);
    makeTabStop(buttons, buttons[selected]);
    buttons.forEach((button, place) => {
      button.disabled = selected === null && !suspects.has(place);
      button.className = suspects.has(place) ? "suspect" : edges[place] ? "" : "empty";
      button.dataset.fix = suspects.get(place) ?? "";
      button.ariaCurrent = place === selected;
      const offer = suspects.has(place) ? `; apply change ${suspects.get(place)}` : "";
      button.ariaLabel = `${edgeName(place)}: ${labels[edges[place] - 1] ?? "empty"}${offer}`;
    });
  }

  const point = (places) => buttons.forEach((button, place) => button.classList.toggle("pointed", places.includes(place)));
  return { show, point, focus: (place) => buttons[place].focus() };
}
