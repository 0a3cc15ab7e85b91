// The Sudoku page. It holds the game, and joins these:
//   game     the puzzle and the work on it      board    the grid and the keypad     keys   the keyboard
//   verdict  uniqueness and the rating          hints    hints and checks            forms  all other requests
import { byId, say } from "../backtrack.web/dom.js";
import { notice, showHistory, showTab, startFrame, store } from "../backtrack.web/frame.js";
import { showTable } from "../backtrack.web/results.js";
import { ask, cancel } from "../backtrack.web/server.js";
import { makeBoard } from "./board.js";
import { emptyGrid, setUpForms } from "./forms.js";
import { Game } from "./game.js";
import { forget, highlights, setUpHints } from "./hints.js";
import { setUpKeys } from "./keys.js";
import { judge } from "./verdict.js";

const TYPING_PAUSE_MS = 250;
let game, board, selected, judged, solution = null, pencil = false;

const isEntering = () => game.view.tab === "enter";
const isEditing = () => ["play", "enter"].includes(game?.view.tab);

async function open(source, tab, id, message = notice, isNew = false) {
  say(message);
  const puzzle = await ask("open", source, { message, doing: "Reading", slot: "open" });
  if (!puzzle) return null;
  const warnings = message.dataset.kind === "warning" ? message.textContent : "";
  say(notice, warnings, "warning");
  if (isNew) game?.setAside();
  game = new Game(store, puzzle, id);
  game.view.automatic ??= store.get("automatic");
  board = makeBoard(game, { onSelect: select, onDigit: digit });
  selected = Math.max(0, game.digits.indexOf(0));
  puzzleChanged();
  chooseTab(tab ?? game.view.tab);
  return puzzle;
}

function puzzleChanged(pause) {
  cancel();
  [judged, solution] = [game.state.givens.join("."), null];
  for (const message of document.querySelectorAll(".side .message")) say(message);
  showTable(byId("table"), {});
  judge(game, pause);
}

function chooseTab(name) {
  showTab(name);
  game.view.tab = document.body.dataset.tab;
  solution = null;
  forget();
  game.save();
  show();
}

function show() {
  const { digits, marks, state, view } = game;
  if (isEntering()) board.show({ digits: state.givens, selected });
  else if (isEditing()) board.show({ digits, marks, selected, ...highlights(marks) });
  else board.show({ digits: solution ?? state.givens });
  showHistory(game);
  byId("pencil").ariaPressed = pencil;
  byId("keypad").classList.toggle("pencil", pencil && !isEntering());
  byId("automatic").checked = Boolean(view.automatic);
  byId("solve").textContent = solution ? "Hide the solution" : "Show the solution";
}

function changed() {
  const givens = game.state.givens.join("."), isOtherPuzzle = givens !== judged;
  game.save(isOtherPuzzle ? { ...game.source, givens } : game.source);
  if (isOtherPuzzle) puzzleChanged(TYPING_PAUSE_MS);
  forget();
  show();
  if (game.view.tab === "play" && game.digits.every(Boolean) && !game.clashes(game.digits).length) hints.check();
}

// Makes an action of a function that changes the game.
const changing = (change) => (...values) => {
  change(...values);
  changed();
};

function select(cell) {
  selected = cell;
  show();
}

// Moves on by so many cells in reading order. The focus follows only if the board has it, so the keypad keeps its own.
function advance(cells) {
  select(Math.max(0, Math.min(game.size ** 2 - 1, selected + cells)));
  if (byId("board").contains(document.activeElement)) board.focus(selected);
}

function move(down, across) {
  const { size } = game, wrapped = (place) => (place + size) % size;
  board.focus(wrapped(Math.floor(selected / size) + down) * size + wrapped((selected % size) + across));
}

const give = changing((digit) => {
  game.give(selected, digit);
  advance(1);
});

const digit = changing((digit, shifted = false) => {
  if (isEntering()) give(digit);
  else if (pencil !== shifted) game.mark(selected, digit);
  else game.enter(selected, digit);
});

// While entering, Backspace in an empty cell takes back the given before it, as in a text.
const erase = changing((backwards = false) => {
  if (!isEntering()) return game.erase(selected);
  if (backwards && !game.state.givens[selected]) advance(-1);
  game.give(selected, 0);
});

function togglePencil() {
  pencil = !pencil;
  show();
}

async function toggleSolution() {
  const answer = solution ? null : await ask("solve", game.source, { message: byId("solved"), doing: "Solving" });
  solution = answer?.digits ?? null;
  if (answer?.status === "multiple") say(byId("solved"), "This is one of its solutions.", "warning");
  show();
}

const hints = setUpHints({ game: () => game, show, changed });
byId("pad").onmousedown = (event) => event.preventDefault(); // The board keeps the focus.
byId("another").onclick = () => chooseTab("new");
byId("go-on").onclick = () => {
  game.save({ ...game.source, ignore_unread: "on" });
  puzzleChanged();
  board.focus(selected);
};
byId("pencil").onclick = togglePencil;
byId("erase").onclick = () => erase();
byId("skip").onclick = () => give(0);
byId("solve").onclick = toggleSolution;
byId("restart").onclick = changing(() => game.change(game.start));
byId("automatic").onchange = changing(({ target }) => {
  game.view.automatic = target.checked;
  store.set("automatic", target.checked); // New puzzles start the same way.
});
byId("start-playing").onclick = () => {
  chooseTab("play");
  board.focus(Math.max(0, game.digits.indexOf(0)));
};
setUpForms({ game: () => game, focus: () => board.focus(selected), openNew: (source, tab, message) => open(source, tab, null, message, true) });
setUpKeys({
  symbols: () => game.puzzle.symbols,
  isEditing,
  digit,
  move,
  erase,
  blank: () => (isEntering() ? give(0) : erase()),
  space: () => (isEntering() ? give(0) : togglePencil()),
  hint: () => isEntering() || hints.hint(),
  escape: () => chooseTab(game.view.tab),
});
startFrame({
  starts: { example: [{ puzzle: byId("board").dataset.example }, "play"], blank: [emptyGrid(9), "enter"] },
  open,
  chooseTab,
  undo: changing(() => game.undo()),
  redo: changing(() => game.redo()),
});
