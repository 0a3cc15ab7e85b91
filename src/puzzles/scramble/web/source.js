// Reading a puzzle's source, which source.py describes. An edge's place is 4 * piece + side.
import { byId, counted, draw, smallPicture } from "../backtrack.web/dom.js";

export const UNNAMED = "A\nB\nC\nD";
export const SIDES = ["top", "right", "bottom", "left"];
const COLOURS = JSON.parse(byId("board").dataset.colours);
const CORNERS = [[0, 0], [1, 0], [1, 1], [0, 1]];

export const edgesOf = (source) => source.edges.split(".").map(Number);
export const emptyCount = (source) => edgesOf(source).filter((number) => !number).length;
export const edgeName = (place) => `Piece ${(place >> 2) + 1}, ${SIDES[place % 4]} edge`;

// The names of the pictures, or null for a puzzle from a file that has labels of its own.
export const namesOf = (source) => (source.labels ? null : source.pictures.split("\n"));

export function emptyPieces(rows, cols) {
  return { name: "", rows: `${rows}`, cols: `${cols}`, pictures: UNNAMED, edges: Array(4 * rows * cols).fill(0).join(".") };
}

export function titleOf(source) {
  const { name, rows, cols } = source, empty = emptyCount(source);
  const pictures = source.pictures !== UNNAMED && namesOf(source)?.filter(Boolean).slice(0, 4).join(", ");
  return `${name || pictures || "My pieces"}, ${rows} × ${cols}${empty ? `; ${counted(empty, "edge")} to enter` : ""}`;
}

// A picture for a row of Recent. Each edge is a triangle in its picture's colour, which is paler for a tail.
export function smallPieces(source) {
  const cols = Number(source.cols), svg = smallPicture(cols, Number(source.rows)), names = namesOf(source), paths = new Map();
  edgesOf(source).forEach((number, place) => {
    const piece = place >> 2, inPiece = ([x, y]) => [(piece % cols) + 0.04 + 0.92 * x, Math.floor(piece / cols) + 0.04 + 0.92 * y];
    const points = [CORNERS[place % 4], CORNERS[(place + 1) % 4], [0.5, 0.5]].map(inPiece);
    paths.set(number, `${paths.get(number) ?? ""}M${points.join(" ")}z`);
  });
  for (const [number, d] of paths) {
    const picture = names ? names.toSorted().indexOf(names[(number - 1) >> 1]) : number - 1; // The board's colours go by name too.
    const fill = number ? COLOURS[picture % COLOURS.length] : "var(--shade)";
    draw(svg, "path", { d, fill, opacity: names && number && number % 2 === 0 ? 0.4 : 1 });
  }
  return svg;
}
