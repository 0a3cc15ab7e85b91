// The Scramble Squares page. The state of its work is the puzzle's source; see source.py. It joins these:
//   board  the pieces      palette  the pictures      answer  the solution or the slips      forms  all other requests
import { byId, counted, isTyping, say } from "../backtrack.web/dom.js";
import { notice, showHistory, showTab, startFrame, store } from "../backtrack.web/frame.js";
import { showTable } from "../backtrack.web/results.js";
import { ask, cancel } from "../backtrack.web/server.js";
import { Work } from "../backtrack.web/work.js";
import { showAnswer, signOf, suspectsOf } from "./answer.js";
import { edgeName, makePieces } from "./board.js";
import { UNNAMED, emptyPieces, setUpForms } from "./forms.js";
import { makePalette, showRemovable } from "./palette.js";

const nameField = byId("save").elements.name;
let work, look, board, selected, answer = null;

const edges = () => work.state.edges.split(".").map(Number);
const names = (source = work.state) => (source.labels ? null : source.pictures.split("\n"));
const lookFor = (source, message) => ask("open", source, { message, doing: "Drawing", slot: "open" });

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
  look = { ...found, pictures: work.state.pictures };
  const onClick = (place) => (work.view.tab === "solve" ? apply(suspectsOf(answer.fixes).get(place)) : select(place));
  board = makePieces(look, { onFocus: select, onClick });
  makePalette(look, names(), { onPick: pick, onRename: setPictures, onRemove: remove });
}

function forgetAnswers() {
  cancel("main", "solve");
  answer = null;
  byId("take-back").hidden = true;
  for (const message of document.querySelectorAll(".side .message:not(#naming, #entered[data-kind=error])")) say(message);
  showTable(byId("table"), {});
}

function chooseTab(name) {
  showTab(name);
  work.view.tab = document.body.dataset.tab;
  refresh();
}

// Saves and shows the work, and solves it if that is what the tab is for.
async function refresh() {
  const { name, rows, cols } = work.state, empty = edges().filter((number) => !number).length;
  work.save(`${name || "My pieces"}, ${rows} × ${cols}${empty ? `; ${counted(empty, "edge")} to enter` : ""}`, work.state);
  show();
  if (work.view.tab !== "solve" || answer) return;
  const found = await ask("solve", work.state, { message: byId("verdict"), doing: "Solving", slot: "solve" });
  if (found) answer = found;
  show();
}

function show() {
  const { tab, revealed = 0 } = work.view, all = edges(), solved = tab === "solve" ? answer : null;
  board.show({
    edges: all,
    tiles: revealed ? solved?.board?.map((tile, cell) => (cell < revealed ? tile : -1)) : null,
    selected: tab === "pieces" ? selected : null,
    suspects: new Map([...suspectsOf(solved?.fixes ?? [])].map(([place, fix]) => [place, signOf(fix)])),
  });
  showAnswer(answer, { cols: look.drawing.cols, revealed, onApply: apply, onPoint: board.point });
  showRemovable(all);
  showHistory(work);
  byId("asking").textContent = `${edgeName(selected)}: what is on it?`;
  byId("rules").textContent = names() ? "" : `Rules: ${look.rules}.`;
  byId("naming").hidden = work.state.pictures !== UNNAMED || all.some(Boolean);
  byId("add").hidden = byId("how").hidden = !names();
  byId("finish").textContent = all.includes(0) ? `${counted(all.filter((number) => !number).length, "edge")} to go` : "Solve it";
  byId("finish").disabled = all.includes(0);
  if (nameField !== document.activeElement) nameField.value = work.state.name ?? "";
}

async function changed() {
  forgetAnswers();
  work.view.revealed = 0;
  if (work.state.pictures !== look.pictures) { // An undo may have brought other pictures back.
    const found = await lookFor(work.state, byId("entered"));
    if (!found) return;
    setLook(found);
  }
  refresh();
}

function select(place) {
  selected = place;
  if (work.view.tab === "pieces") show();
}

// Moves on by so many edges. The focus follows only if the board has it, so the palette keeps its own.
function advance(by) {
  select((selected + by + 4 * edges().length) % edges().length);
  if (byId("board").contains(document.activeElement)) board.focus(selected);
}

function setEdges(changes) {
  const all = edges();
  for (const [place, number] of changes) all[place] = number;
  work.change({ edges: all.join(".") });
  changed();
}

function pick(number) {
  setEdges([[selected, number]]);
  advance(1);
}

function apply(fix) {
  const { changes } = answer.fixes[fix];
  if (changes.some(([, number]) => !number)) {
    selected = changes[0][0];
    chooseTab("pieces");
  }
  setEdges(changes);
  byId("take-back").hidden = false;
  if (work.view.tab === "solve") byId("take-back").focus({ preventScroll: true });
  scrollTo(0, 0);
}

// New names are taken only if the server finds nothing wrong with them.
async function setPictures(list, renumber = (number) => number) {
  const withPictures = () => ({ ...work.state, pictures: list.join("\n"), edges: edges().map(renumber).join(".") });
  const found = await lookFor(withPictures(), byId("entered"));
  if (!found) return;
  work.change(withPictures());
  setLook(found);
  changed();
}

async function add() {
  let number = names().length + 1;
  while (names().includes(`picture ${number}`)) number += 1;
  await setPictures([...names(), `picture ${number}`]);
  byId("palette").lastChild.firstChild.focus();
}

function remove(at) {
  setPictures(names().toSpliced(at, 1), (number) => (number > 2 * at + 2 ? number - 2 : number));
}

function reveal(count) {
  work.view.revealed = Math.min(count, answer.board.length);
  refresh();
}

function onKey(event) {
  if (work?.view.tab !== "pieces" || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -4, ArrowDown: 4 }[event.key];
  const number = names() ? Number(event.key) : look.labels.indexOf(event.key) + 1;
  if (by) {
    advance(by);
    board.focus(selected);
  } else if (number >= 1 && number <= look.labels.length) pick(number);
  else if (event.key === "Delete" || event.key === "Backspace") setEdges([[selected, 0]]);
  else return;
  event.preventDefault();
}

const travel = (way) => () => {
  work[way]();
  changed();
};

document.addEventListener("keydown", onKey);
byId("add").onclick = add;
byId("clear").onclick = () => setEdges([[selected, 0]]);
byId("finish").onclick = () => {
  chooseTab("solve");
  byId("solve-tab").focus();
};
byId("all").onclick = () => reveal(work.view.revealed === answer.board.length ? 0 : Infinity);
byId("one").onclick = () => reveal((work.view.revealed ?? 0) + 1);
nameField.maxLength = 200;
nameField.onchange = () => {
  work.change({ name: nameField.value });
  refresh();
};
setUpForms({ source: () => work.state, openNew: (source, tab, message) => open(source, tab, null, message, true) });
startFrame({
  starts: { example: [JSON.parse(byId("board").dataset.example), "solve"], blank: [emptyPieces(3, 3), "pieces"] },
  open,
  chooseTab,
  undo: travel("undo"),
  redo: travel("redo"),
  loadTab: "new",
});
