// The pieces, drawn as in a replay, with a button over each edge.
import { byId, make, makeTabStop } from "../backtrack.web/dom.js";
import { makeBoard } from "../puzzles.scramble.render/replay.js";
import { SIDES, edgeName } from "./source.js";

// The first argument is what the task `open` returns. This returns show(picture), point(places), focus(place) and
// scrollTo(place). A picture has `edges`, the number of each edge's label, and any of these:
//   tiles     a board, in place of the pieces in their own order; the edges on it are buttons
//   selected  a place, which makes every edge a button
//   suspects  a set of places, which are marked and are buttons
export function makePieces({ drawing, labels }, { onFocus, onClick }) {
  const { rows, cols } = drawing, element = byId("board"), picture = make("div", { ariaHidden: true }); // The buttons say it better.
  const layer = make("div", { id: "edges", role: "group", ariaLabel: "Edges" });
  const buttons = drawing.pieces.flatMap(() => {
    const cell = layer.appendChild(make("div"));
    return SIDES.map(() => cell.appendChild(make("button")));
  });
  buttons.forEach((button, at) => button.style.setProperty("--side", at % 4));
  element.style.setProperty("--rows", rows);
  element.style.setProperty("--cols", cols);
  layer.style.inset = `${300 / (100 * rows + 6)}% ${300 / (100 * cols + 6)}%`; // The drawing has a margin of 3 units.
  element.replaceChildren(picture, layer);
  const parts = [SIDES.map(() => []), ...drawing.pieces[0].map((label) => drawing.edges[label])]; // The first is an empty edge.

  function show({ edges, tiles = null, selected = null, suspects = new Set() }) {
    const pieces = drawing.pieces.map((_, piece) => edges.slice(4 * piece, 4 * piece + 4));
    const board = tiles ?? pieces.map((_, piece) => 4 * piece);
    picture.replaceChildren();
    makeBoard(picture, { ...drawing, pieces, edges: parts })(board);
    makeTabStop(buttons, buttons[selected]);
    buttons.forEach((button, at) => {
      const tile = board[at >> 2], place = 4 * (tile >> 2) + ((at - tile) & 3);
      Object.assign(button, {
        hidden: tile < 0,
        disabled: !tiles && selected === null && !suspects.has(place),
        className: suspects.has(place) ? "suspect" : edges[place] ? "" : "empty",
        ariaCurrent: place === selected,
        ariaLabel: `${edgeName(place)}: ${labels[edges[place] - 1] ?? "empty"}${suspects.has(place) ? "; may be wrong" : ""}`,
        onfocus: () => onFocus(place),
        onclick: () => onClick(place),
      });
    });
  }

  return {
    show,
    point: (places) => buttons.forEach((button, place) => button.classList.toggle("pointed", places.includes(place))),
    focus: (place) => buttons[place].focus({ preventScroll: true }),
    scrollTo: (place) => buttons[place].parentElement.scrollIntoView({ block: "nearest", inline: "nearest" }),
  };
}
