// The grid and the keypad. The drawing is that of grid.js; over it lie cells for the pointer, the focus and screen readers.
import { byId, make, makeTabStop } from "../backtrack.web/dom.js";
import { makeGrid } from "../puzzles.sudoku.render/grid.js";
import { bitOf } from "./game.js";

const SMALL_MARK_PIXELS = 9, ZOOMED_MARK_PIXELS = 12;

// Returns show(picture), focus(cell), and two that scroll: reveal() to the highlights, and revealCell(cell).
// A picture has `digits`, and any of these:
//   marks     a set of digits for each cell
//   selected  a cell, which makes the board one that can be changed
//   wrong     cells that were checked and found wrong
//   doubtful  cells that may have been misread from a photograph
//   shapes    the highlights of a step
//   solved    whether it was checked and found complete
export function makeBoard(game, { onSelect, onDigit }) {
  const { side, puzzle: { drawing, places, symbols } } = game, element = byId("board"), givens = [];
  const scroller = make("div", { className: "scroller" }), sheet = scroller.appendChild(make("div", { className: "sheet" }));
  element.replaceChildren(scroller);
  setUpZoom(scroller, side, drawing);
  const grid = makeGrid(sheet, { ...drawing, givens }), table = makeCells(sheet, game, drawing);
  grid.pinNumbers(scroller);
  const cells = [...table.querySelectorAll("[role=gridcell]")], showKeypad = makeKeypad(symbols, onDigit);
  grid.svg.ariaHidden = true;
  cells.forEach((cell, number) => (cell.onfocus = () => onSelect(number)));

  function words(cell, digit, marks, fault) {
    const marked = symbols.filter((_, at) => marks & bitOf(at + 1)).join(" ");
    const holds = digit ? `${symbols[digit - 1]}${givens[cell] ? ", given" : ""}` : marked ? `marks ${marked}` : "empty";
    return `Row ${places[cell][0] + 1}, column ${places[cell][1] + 1}: ${holds}${fault ? `, ${fault}` : ""}`;
  }

  function show({ digits, marks = [], selected = null, wrong = [], doubtful = [], shapes = [], solved = false }) {
    const clashes = game.clashes(digits);
    Object.assign(givens, game.state.givens);
    grid.clear();
    if (selected !== null && !shapes.length) {
      for (const peer of game.peers[selected]) grid.tint(peer, "house-tint").setAttribute("opacity", 0.6);
      digits.forEach((digit, cell) => (cell === selected || (digit && digit === digits[selected])) && grid.tint(cell, "blue-tint"));
    }
    for (const cell of doubtful) grid.tint(cell, "amber-tint");
    if (solved) digits.forEach((_, cell) => grid.tint(cell, "green-tint"));
    for (const cell of game.suspects) grid.tint(cell, "amber-tint");
    for (const cell of new Set([...clashes, ...wrong])) grid.tint(cell, "red-tint");
    grid.fill(digits, marks);
    for (const shape of shapes) grid.put(shape);
    element.classList.toggle("explains", shapes.length > 0);
    element.classList.toggle("zoomed", Boolean(game.view.zoom));
    table.ariaReadOnly = selected === null;
    makeTabStop(cells, cells[selected ?? 0]);
    cells.forEach((element, cell) => {
      element.className = wrong.includes(cell) ? "wrong" : doubtful.includes(cell) ? "doubtful" : clashes.includes(cell) ? "clash" : "";
      element.ariaSelected = cell === selected;
      element.ariaLabel = words(cell, digits[cell], marks[cell], element.className);
    });
    showKeypad(digits);
  }

  return {
    show,
    focus: (cell, options) => cells[cell].focus(options),
    reveal() {
      element.scrollIntoView({ block: "nearest" });
      grid.reveal(scroller);
    },
    revealCell: (cell) => grid.reveal(scroller, [[cells[cell]]]),
  };
}

// Zoom is offered where the pencil marks would be hard to read. The grid then scrolls in the place that it had.
function setUpZoom(scroller, side, { viewBox: [, , width, height], stamps }) {
  const markShare = stamps.marks[0][1]["font-size"] / width;
  const lengths = { "--side": side, "--shape": height / width, "--zoomed": `${ZOOMED_MARK_PIXELS / markShare}px` };
  for (const [name, value] of Object.entries(lengths)) scroller.style.setProperty(name, value);
  new ResizeObserver(() => {
    if (scroller.isConnected) byId("zooming").classList.toggle("needless", scroller.offsetWidth * markShare >= SMALL_MARK_PIXELS);
  }).observe(scroller);
}

function makeCells(parent, game, { viewBox: [left, top, width, height], corners }) {
  const table = parent.appendChild(make("div", { role: "grid", ariaLabel: "The puzzle" })), span = game.side * corners[1][0];
  const share = (length, whole) => `${(100 * length) / whole}%`;
  Object.assign(table.style, { left: share(-left, width), top: share(-top, height) });
  Object.assign(table.style, { width: share(span, width), height: share(span, height) });
  const lines = [...Array(game.side).keys()];
  for (const row of lines) {
    const cellOrGap = (col) => make("div", game.cellAt(row, col) < 0 ? {} : { role: "gridcell", ariaColIndex: col + 1 });
    table.appendChild(make("div", { role: "row" })).append(...lines.map(cellOrGap));
  }
  return table;
}

// Each key says how many of its digit are still to be placed.
function makeKeypad(symbols, onDigit) {
  const keypad = byId("keypad"), size = symbols.length;
  const keys = symbols.map((symbol, at) => make("button", { textContent: symbol, ariaLabel: symbol, onclick: () => onDigit(at + 1) }));
  const counts = keys.map((key) => key.appendChild(make("small")));
  keypad.replaceChildren(...keys);
  keypad.style.setProperty("--across", Math.ceil(size / (size < 9 ? 2 : 3)));
  keypad.style.setProperty("--across-compact", Math.ceil(size / Math.ceil(size / 10)));
  return (digits) => keys.forEach((key, at) => {
    const left = digits.length / size - digits.filter((digit) => digit === at + 1).length;
    counts[at].textContent = left > 0 ? left : "";
    key.classList.toggle("done", left <= 0);
  });
}
