// The halves that an edge can have: a column for each picture, under its name. Labels are numbered from 1.
// A puzzle from a file may have labels of its own; then it has no `names`, and each label stands alone.
import { byId, draw, make } from "../backtrack.web/dom.js";

const palette = byId("palette");
const all = (selector) => [...palette.querySelectorAll(selector)];

// The fields and buttons are kept from one drawing to the next if they can be, since one of them may be in use.
export function makePalette({ drawing, labels, notes }, names, actions) {
  if (all(".half").length !== labels.length || all("input").length !== (names?.length ?? 0)) {
    palette.replaceChildren(...(names ?? labels).map((_, at) => (names ? pictureColumn : labelColumn)(at, actions)));
  }
  all(".half").forEach((button, at) => {
    const key = make("small", { className: "keys", textContent: names && at < 9 ? at + 1 : "" });
    button.replaceChildren();
    const svg = draw(button, "svg", { viewBox: "-32 -50 64 21", "aria-hidden": true });
    for (const part of drawing.edges[drawing.pieces[0][at]][0]) if (part[0] !== "text") draw(svg, ...part);
    button.append(names ? ["head", "tail"][at % 2] : labels[at], key);
    button.ariaLabel = labels[at];
  });
  all("input").forEach((field, at) => {
    if (field !== document.activeElement) field.value = names[at];
    field.ariaInvalid = Boolean(notes[at]);
  });
  all(".remove").forEach((button, at) => (button.ariaLabel = `Remove ${names[at]}`));
}

// Only a picture that is on no edge can be removed, and not while there are four or fewer, as in most puzzles.
// The button of a picture that is in use keeps its room, so that a pick never moves the others.
export function showRemovable(edges) {
  const buttons = all(".remove"), used = new Set(edges.map((number) => (number - 1) >> 1));
  buttons.forEach((button, at) => Object.assign(button, { hidden: buttons.length <= 4, disabled: used.has(at) }));
}

const half = (number, { onPick }) => make("button", { className: "half", onclick: () => onPick(number) });

function labelColumn(at, actions) {
  const column = make("div");
  column.append(half(at + 1, actions));
  return column;
}

function pictureColumn(at, actions) {
  const column = make("div"), field = make("input", { ariaLabel: `Name of picture ${at + 1}`, autocapitalize: "off" });
  field.oninput = () => actions.onRename(at, field);
  field.onfocus = () => field.select();
  const remove = make("button", { className: "remove", textContent: "Remove", onclick: () => actions.onRemove(at) });
  column.append(field, half(2 * at + 1, actions), half(2 * at + 2, actions), remove);
  return column;
}
