// The Scramble Squares page. The state of its game is the puzzle's source. It joins these:
//   source  reading that state      board  the pieces      palette  the pictures
//   answer  the solution or the mistakes      forms  all other requests
import { byId, counted, isTyping, say } from "../backtrack.web/dom.js";
import { notice, showHistory, showTab, startFrame, store } from "../backtrack.web/frame.js";
import { setUpCount, showTable } from "../backtrack.web/results.js";
import { ask, cancel } from "../backtrack.web/server.js";
import { SavedGame } from "../backtrack.web/game.js";
import { fixFor, showAnswer, suspectsOf } from "./answer.js";
import { makePieces } from "./board.js";
import { setUpForms } from "./forms.js";
import { makePalette, showRemovable } from "./palette.js";
import { UNNAMED, edgeName, edgesOf, emptyCount, emptyPieces, namesOf, smallPieces, titleOf } from "./source.js";

const NAME_THEM = "You can replace A, B, C and D above with the names of your pictures.";
const nameField = byId("save").elements.name;
let game, artwork, board, selected, answer = null, typing = null;

const edges = () => edgesOf(game.state);
const names = () => namesOf(game.state);

// For a moment after a picture is added or removed, the artwork has other labels than the state does.
const hasArtwork = () => !names() || 2 * names().length === artwork.labels.length;

// Asks the server for a puzzle's labels and their drawings.
async function artworkFor(source, message) {
  const found = await ask("open", source, { message, doing: "Drawing", slot: "open" });
  return found && { ...found, pictures: source.pictures };
}

async function open(source, tab, id, message = notice, isNew = false) {
  const found = await artworkFor(source, message);
  if (!found) return false;
  say(notice);
  if (isNew) game?.setAside();
  game = new SavedGame(store, source, source, id);
  selected = Math.max(0, edges().indexOf(0));
  document.activeElement.blur();
  setArtwork(found);
  forgetAnswers();
  chooseTab(tab ?? game.view.tab);
  return true;
}

function setArtwork(found) {
  artwork = found;
  board = makePieces(artwork, { onFocus: (place) => game.view.tab === "pieces" && select(place), onClick: clickEdge });
  makePalette(artwork, names(), { onPick: pick, onRename: rename, onRemove: remove });
}

function forgetAnswers() {
  cancel("main", "solve");
  answer = null;
  for (const message of document.querySelectorAll(".side .message:not(#naming, #entered[data-kind=error])")) say(message);
  showTable(byId("table"), {});
}

function chooseTab(name) {
  showTab(name);
  game.view.tab = document.body.dataset.tab;
  refresh();
  if (game.view.tab === "pieces") board.scrollTo(selected);
}

// Saves and shows the game, and asks for what it lacks: the artwork for new pictures, and on the Solve tab an answer.
async function refresh() {
  game.save(titleOf(game.state), game.state);
  show();
  if (game.state.pictures !== artwork.pictures) {
    const found = await artworkFor(game.state, game.view.tab === "pieces" ? byId("entered") : notice);
    if (!found || found.pictures !== game.state.pictures) return;
    setArtwork(found);
    show();
  }
  if (game.view.tab !== "solve" || answer) return;
  const found = await ask("solve", game.state, { message: byId("verdict"), doing: "Solving", slot: "solve" });
  if (found) answer = found;
  show();
}

function show() {
  showHistory(game);
  if (!hasArtwork()) return;
  const { tab, revealed = 0, applied } = game.view, all = edges(), empty = emptyCount(game.state), solved = tab === "solve" ? answer : null;
  board.show({
    edges: all,
    tiles: revealed ? solved?.board?.map((tile, cell) => (cell < revealed ? tile : -1)) : null,
    selected: tab === "pieces" ? selected : null,
    suspects: suspectsOf(solved),
  });
  showAnswer(answer, { cols: artwork.drawing.cols, revealed, onApply: apply, onPoint: board.point });
  showRemovable(all);
  const notes = artwork.notes.filter(Boolean).join("\n");
  say(byId("naming"), game.state.pictures === UNNAMED ? NAME_THEM : notes, notes && "warning");
  byId("asking").textContent = `${edgeName(selected)}: pick one`;
  byId("rules").textContent = names() ? "" : `Rules: ${artwork.rules}.`;
  byId("add").hidden = byId("how").hidden = !names();
  byId("finish").textContent = empty ? `${counted(empty, "edge")} to go` : "Solve it";
  byId("finish").disabled = empty > 0;
  byId("applied").hidden = applied?.after !== game.state.edges;
  byId("applied-words").textContent = applied?.words ?? "";
  if (nameField !== document.activeElement) nameField.value = game.state.name ?? "";
}

function changed() {
  forgetAnswers();
  game.view.revealed = 0;
  return refresh();
}

// The focus follows only if the board has it, so the palette keeps its own.
function select(place) {
  selected = place;
  show();
  if (game.view.tab === "pieces") board.scrollTo(selected);
  if (byId("board").contains(document.activeElement)) board.focus(selected);
}

function editEdge(place) {
  selected = place;
  chooseTab("pieces");
}

function clickEdge(place) {
  if (game.view.tab === "pieces") return select(place);
  if (answer.board) return editEdge(place);
  const fix = fixFor(answer, place);
  if (fix) apply(fix);
}

function setEdges(changes) {
  const all = edges();
  for (const [place, number] of changes) all[place] = number;
  game.change({ edges: all.join(".") });
}

// After a change the selection moves only to an empty edge, so the next pick never overwrites another that was entered.
function selectEmptyFrom(place) {
  select([edges().indexOf(0, place), edges().indexOf(0), place].find((each) => each >= 0));
}

function pick(number) {
  if (!hasArtwork()) return;
  setEdges([[selected, number]]);
  changed();
  selectEmptyFrom(selected);
}

function apply({ words, changes }) {
  const before = game.state.edges;
  setEdges(changes);
  game.view.applied = { words, before, after: game.state.edges };
  changed();
  if (emptyCount(game.state)) editEdge(edges().indexOf(0));
  else byId("take-back").focus({ preventScroll: true });
  scrollTo(0, 0);
}

// This is a change of its own, and not an undo, so that whatever was renamed since is kept.
function takeBack() {
  game.change({ edges: game.view.applied.before });
  changed();
}

// Letters that are typed into one field, one after another, are undone together.
function changeByTyping(field, values) {
  if (typing?.field === field && typing.move === game.past.at(-1)) game.undo();
  typing = { field, move: game.change(values) };
}

// A name is kept as it is typed. If it is blank or repeated, the artwork has a stand-in and a note for it.
function rename(at, field) {
  changeByTyping(field, { pictures: names().with(at, field.value.trim()).join("\n") });
  changed();
}

async function add() {
  let number = names().length + 1;
  while (names().includes(`picture ${number}`)) number += 1;
  game.change({ pictures: [...names(), `picture ${number}`].join("\n") });
  await changed();
  byId("palette").lastChild.firstChild.focus();
}

function remove(at) {
  if (!hasArtwork()) return;
  const renumbered = edges().map((number) => (number > 2 * at + 2 ? number - 2 : number));
  game.change({ pictures: names().toSpliced(at, 1).join("\n"), edges: renumbered.join(".") });
  delete game.view.applied; // Its edges have the old numbers.
  changed();
}

const undoOrRedo = (way) => () => {
  const before = edges();
  game[way]();
  const place = edges().findIndex((number, at) => number !== before[at]);
  changed();
  if (place >= 0) selectEmptyFrom(place);
};

function reveal(count) {
  game.view.revealed = Math.min(count, answer.board.length);
  refresh();
}

function onKey(event) {
  if (game?.view.tab !== "pieces" || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -4, ArrowDown: 4 }[event.key];
  const number = names() ? Number(event.key) : artwork.labels.indexOf(event.key) + 1;
  if (by) {
    if (selected + by in edges()) select(selected + by);
    board.focus(selected);
  } else if (number >= 1 && number <= artwork.labels.length) pick(number);
  else if (event.key === "Delete" || event.key === "Backspace") pick(0);
  else return;
  event.preventDefault();
}

document.addEventListener("keydown", onKey);
addEventListener("serverback", () => game && refresh());
byId("add").onclick = add;
byId("clear").onclick = () => pick(0);
byId("take-back").onclick = takeBack;
byId("finish").onclick = () => {
  chooseTab("solve");
  byId("solve-tab").focus();
};
byId("all").onclick = () => reveal(game.view.revealed === answer.board.length ? 0 : Infinity);
byId("one").onclick = () => reveal((game.view.revealed ?? 0) + 1);
nameField.maxLength = 200;
nameField.oninput = () => {
  changeByTyping(nameField, { name: nameField.value });
  refresh();
};
setUpCount(() => game.state);
setUpForms({ source: () => game.state, openNew: (source, tab, message) => open(source, tab, null, message, true) });
startFrame({
  starts: { example: [JSON.parse(byId("board").dataset.example), "solve"], blank: [emptyPieces(3, 3), "pieces"] },
  open,
  chooseTab,
  undo: undoOrRedo("undo"),
  redo: undoOrRedo("redo"),
  picture: ({ state }) => smallPieces(state),
});
