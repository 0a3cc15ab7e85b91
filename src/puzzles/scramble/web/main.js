// The Scramble Squares page. The state of its work is the puzzle's source. It joins these:
//   source  reading that state      board  the pieces      palette  the pictures
//   answer  the solution or the mistakes      forms  all other requests
import { byId, counted, isTyping, say } from "../backtrack.web/dom.js";
import { notice, showHistory, showTab, startFrame, store } from "../backtrack.web/frame.js";
import { setUpCount, showTable } from "../backtrack.web/results.js";
import { ask, cancel } from "../backtrack.web/server.js";
import { Work } from "../backtrack.web/work.js";
import { fixFor, showAnswer, suspectsOf } from "./answer.js";
import { makePieces } from "./board.js";
import { setUpForms } from "./forms.js";
import { makePalette, showRemovable } from "./palette.js";
import { UNNAMED, edgeName, edgesOf, emptyCount, emptyPieces, namesOf, smallPieces, titleOf } from "./source.js";

const NAME_THEM = "You can replace A, B, C and D above with the names of your pictures.";
const nameField = byId("save").elements.name;
let work, look, board, selected, answer = null, typing = null;

const edges = () => edgesOf(work.state);
const names = () => namesOf(work.state);

// For a moment after a picture is added or removed, the look has other labels than the state does.
const hasLook = () => !names() || 2 * names().length === look.labels.length;

// A puzzle's look is its labels and their drawings.
async function lookFor(source, message) {
  const found = await ask("open", source, { message, doing: "Drawing", slot: "open" });
  return found && { ...found, pictures: source.pictures };
}

async function open(source, tab, id, message = notice, isNew = false) {
  const found = await lookFor(source, message);
  if (!found) return false;
  say(notice);
  if (isNew) work?.setAside();
  work = new Work(store, source, source, id);
  selected = Math.max(0, edges().indexOf(0));
  document.activeElement.blur();
  setLook(found);
  forgetAnswers();
  chooseTab(tab ?? work.view.tab);
  return true;
}

function setLook(found) {
  look = found;
  board = makePieces(look, { onFocus: (place) => work.view.tab === "pieces" && select(place), onClick: clickEdge });
  makePalette(look, names(), { onPick: pick, onRename: rename, onRemove: remove });
}

function forgetAnswers() {
  cancel("main", "solve");
  answer = null;
  for (const message of document.querySelectorAll(".side .message:not(#naming, #entered[data-kind=error])")) say(message);
  showTable(byId("table"), {});
}

function chooseTab(name) {
  showTab(name);
  work.view.tab = document.body.dataset.tab;
  refresh();
  if (work.view.tab === "pieces") board.scrollTo(selected);
}

// Saves and shows the work, and asks for what it lacks: the look of new pictures, and on the Solve tab an answer.
async function refresh() {
  work.save(titleOf(work.state), work.state);
  show();
  if (work.state.pictures !== look.pictures) {
    const found = await lookFor(work.state, work.view.tab === "pieces" ? byId("entered") : notice);
    if (!found || found.pictures !== work.state.pictures) return;
    setLook(found);
    show();
  }
  if (work.view.tab !== "solve" || answer) return;
  const found = await ask("solve", work.state, { message: byId("verdict"), doing: "Solving", slot: "solve" });
  if (found) answer = found;
  show();
}

function show() {
  showHistory(work);
  if (!hasLook()) return;
  const { tab, revealed = 0, applied } = work.view, all = edges(), empty = emptyCount(work.state), solved = tab === "solve" ? answer : null;
  board.show({
    edges: all,
    tiles: revealed ? solved?.board?.map((tile, cell) => (cell < revealed ? tile : -1)) : null,
    selected: tab === "pieces" ? selected : null,
    suspects: suspectsOf(solved),
  });
  showAnswer(answer, { cols: look.drawing.cols, revealed, onApply: apply, onPoint: board.point });
  showRemovable(all);
  const notes = look.notes.filter(Boolean).join("\n");
  say(byId("naming"), work.state.pictures === UNNAMED ? NAME_THEM : notes, notes && "warning");
  byId("asking").textContent = `${edgeName(selected)}: pick one`;
  byId("rules").textContent = names() ? "" : `Rules: ${look.rules}.`;
  byId("add").hidden = byId("how").hidden = !names();
  byId("finish").textContent = empty ? `${counted(empty, "edge")} to go` : "Solve it";
  byId("finish").disabled = empty > 0;
  byId("applied").hidden = applied?.after !== work.state.edges;
  byId("applied-words").textContent = applied?.words ?? "";
  if (nameField !== document.activeElement) nameField.value = work.state.name ?? "";
}

function changed() {
  forgetAnswers();
  work.view.revealed = 0;
  return refresh();
}

// The focus follows only if the board has it, so the palette keeps its own.
function select(place) {
  selected = place;
  show();
  if (work.view.tab === "pieces") board.scrollTo(selected);
  if (byId("board").contains(document.activeElement)) board.focus(selected);
}

function editEdge(place) {
  selected = place;
  chooseTab("pieces");
}

function clickEdge(place) {
  if (work.view.tab === "pieces") return select(place);
  if (answer.board) return editEdge(place);
  const fix = fixFor(answer, place);
  if (fix) apply(fix);
}

function setEdges(changes) {
  const all = edges();
  for (const [place, number] of changes) all[place] = number;
  work.change({ edges: all.join(".") });
}

// After a change the selection moves only to an empty edge, so the next pick never overwrites another that was entered.
function selectEmptyFrom(place) {
  select([edges().indexOf(0, place), edges().indexOf(0), place].find((each) => each >= 0));
}

function pick(number) {
  if (!hasLook()) return;
  setEdges([[selected, number]]);
  changed();
  selectEmptyFrom(selected);
}

function apply({ words, changes }) {
  const before = work.state.edges;
  setEdges(changes);
  work.view.applied = { words, before, after: work.state.edges };
  changed();
  if (emptyCount(work.state)) editEdge(edges().indexOf(0));
  else byId("take-back").focus({ preventScroll: true });
  scrollTo(0, 0);
}

// This is a change of its own, and not an undo, so that whatever was renamed since is kept.
function takeBack() {
  work.change({ edges: work.view.applied.before });
  changed();
}

// Letters that are typed into one field, one after another, are undone together.
function changeByTyping(field, values) {
  if (typing?.field === field && typing.move === work.past.at(-1)) work.undo();
  typing = { field, move: work.change(values) };
}

// A name is kept as it is typed. If it is blank or repeated, the look has a stand-in and a note for it.
function rename(at, field) {
  changeByTyping(field, { pictures: names().with(at, field.value.trim()).join("\n") });
  changed();
}

async function add() {
  let number = names().length + 1;
  while (names().includes(`picture ${number}`)) number += 1;
  work.change({ pictures: [...names(), `picture ${number}`].join("\n") });
  await changed();
  byId("palette").lastChild.firstChild.focus();
}

function remove(at) {
  if (!hasLook()) return;
  const renumbered = edges().map((number) => (number > 2 * at + 2 ? number - 2 : number));
  work.change({ pictures: names().toSpliced(at, 1).join("\n"), edges: renumbered.join(".") });
  delete work.view.applied; // Its edges have the old numbers.
  changed();
}

const travel = (way) => () => {
  const before = edges();
  work[way]();
  const place = edges().findIndex((number, at) => number !== before[at]);
  changed();
  if (place >= 0) selectEmptyFrom(place);
};

function reveal(count) {
  work.view.revealed = Math.min(count, answer.board.length);
  refresh();
}

function onKey(event) {
  if (work?.view.tab !== "pieces" || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -4, ArrowDown: 4 }[event.key];
  const number = names() ? Number(event.key) : look.labels.indexOf(event.key) + 1;
  if (by) {
    if (selected + by in edges()) select(selected + by);
    board.focus(selected);
  } else if (number >= 1 && number <= look.labels.length) pick(number);
  else if (event.key === "Delete" || event.key === "Backspace") pick(0);
  else return;
  event.preventDefault();
}

document.addEventListener("keydown", onKey);
addEventListener("serverback", () => work && refresh());
byId("add").onclick = add;
byId("clear").onclick = () => pick(0);
byId("take-back").onclick = takeBack;
byId("finish").onclick = () => {
  chooseTab("solve");
  byId("solve-tab").focus();
};
byId("all").onclick = () => reveal(work.view.revealed === answer.board.length ? 0 : Infinity);
byId("one").onclick = () => reveal((work.view.revealed ?? 0) + 1);
nameField.maxLength = 200;
nameField.oninput = () => {
  changeByTyping(nameField, { name: nameField.value });
  refresh();
};
setUpCount(() => work.state);
setUpForms({ source: () => work.state, openNew: (source, tab, message) => open(source, tab, null, message, true) });
startFrame({
  starts: { example: [JSON.parse(byId("board").dataset.example), "solve"], blank: [emptyPieces(3, 3), "pieces"] },
  open,
  chooseTab,
  undo: travel("undo"),
  redo: travel("redo"),
  picture: ({ state }) => smallPieces(state),
});
