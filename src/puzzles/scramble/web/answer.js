// The answer in words: where each piece goes, or the mistakes that would explain why there is no solution.
import { byId, counted, make, say } from "../backtrack.web/dom.js";

const TURNS = ["not turned", "¼ turn right", "½ turn", "¼ turn left"];

const placesOf = ({ changes }) => changes.map(([place]) => place);
const isOfOnePiece = (fix) => new Set(placesOf(fix).map((place) => place >> 2)).size === 1;

// The edges to mark. Nothing says which of the likely fixes is true, so they are all marked.
export const suspectsOf = (answer) => new Set(answer?.fixes.filter(isOfOnePiece).flatMap(placesOf));

// The fix for a marked edge. If it has several, this shows them in the list for the user to choose, and returns null.
export function fixFor(answer, place) {
  const fixes = answer.fixes.filter((fix) => isOfOnePiece(fix) && placesOf(fix).includes(place));
  if (fixes.length === 1) return fixes[0];
  [...byId("fixes").children].forEach((item, at) => item.classList.toggle("offered", fixes.includes(answer.fixes[at])));
  byId("fixes").querySelector(".offered button").focus();
  return null;
}

// The answer is what the task `solve` returns, or null while there is none.
export function showAnswer(answer, { cols, revealed, onApply, onPoint }) {
  const board = answer?.board ?? [], shown = board.slice(0, revealed);
  if (answer) say(byId("verdict"), ...verdict(answer));
  byId("reveal").hidden = !board.length;
  byId("counting").hidden = !board.length || answer.status === "unique";
  byId("one").ariaDisabled = shown.length === board.length;
  byId("all").textContent = shown.length === board.length ? "Hide the solution" : "Show the solution";
  byId("legend").hidden = !shown.length;
  const layout = byId("layout"); // Only new lines are added, since a screen reader reads each that is.
  while (layout.children.length > shown.length) layout.lastChild.remove();
  layout.append(...shown.map((tile, cell) => placement(tile, cell, cols)).slice(layout.children.length));
  const { fixes = [], unlikely = [] } = answer ?? {}, item = (fix) => fixItem(fix, onApply, onPoint);
  byId("fixes").replaceChildren(...fixes.map(item));
  byId("other-fixes").replaceChildren(...unlikely.map(item));
  byId("others").hidden = !unlikely.length;
  byId("others").firstElementChild.textContent = counted(unlikely.length, "less likely mistake");
}

function verdict({ status, fixes, triedAll }) {
  if (status === "unique") return ["It has exactly one solution.", "good"];
  if (status === "multiple") return ["It has more than one solution. Here is one of them.", "good"];
  if (status === "stopped") return ["It has a solution. There was no time to look for a second.", "good"];
  if (!fixes.length) {
    const why = triedAll ? "and no single mistake explains it" : "and no mistake was found in the time allowed";
    return [`These pieces have no solution, ${why}. Compare each with your own.`, "error"];
  }
  const cause = fixes.length > 1
    ? `any one of these ${fixes.length} mistakes would explain that. Check each against your own pieces, and apply the one that is true.`
    : "this mistake would explain that. Check it against your own pieces, and apply it if it is true.";
  return [`There is no solution, but ${cause}${triedAll ? "" : " There was no time to try every change, so it may be another."}`, "warning"];
}

function placement(tile, cell, cols) {
  const item = make("li"), what = make("p");
  what.append(make("strong", { textContent: `Piece ${(tile >> 2) + 1}` }), `, ${TURNS[tile % 4]}`);
  item.append(make("span", { textContent: `Row ${Math.floor(cell / cols) + 1}, place ${(cell % cols) + 1} ` }), what);
  return item;
}

function fixItem(fix, onApply, onPoint) {
  const point = () => onPoint(placesOf(fix)), leave = () => onPoint([]);
  const item = make("li", { onpointerenter: point, onpointerleave: leave });
  const apply = make("button", { textContent: "Apply", ariaLabel: `Apply: ${fix.words}` });
  Object.assign(apply, { onclick: () => onApply(fix), onfocus: point, onblur: leave });
  item.append(make("p", { textContent: fix.words }), apply);
  return item;
}
