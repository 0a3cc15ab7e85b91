// The forms and buttons that make one request each: loading, generating, explaining, watching and printing.
import { byId, messageOf, onSubmit, say, valuesOf } from "../backtrack.web/dom.js";
import { download, showTable, view } from "../backtrack.web/results.js";
import { ask } from "../backtrack.web/server.js";

export const emptyGrid = (size) => ({ puzzle: size === "samurai" ? "variant sudoku 1; samurai" : ".".repeat(size * size) });

// The page gives its current game(), focus() for the board, and openNew(source, tab, message), which may resolve to null.
export function setUpForms(page) {
  const source = () => page.game().source;

  // A puzzle that is pasted on another tab opens there, so that the next digit is not taken for a given.
  async function load(number, rules = {}) {
    const message = messageOf(byId("load")), { tab } = document.body.dataset;
    const puzzle = await page.openNew({ ...valuesOf(byId("load")), ...rules, number }, tab === "new" ? "play" : tab, message);
    if (!puzzle) return message.scrollIntoView({ block: "nearest" });
    if (puzzle.count > 1 && tab !== "enter" && !message.textContent) say(message, "This is the first of several puzzles. You can choose another under Enter.");
    byId("which").hidden = puzzle.count < 2;
    byId("among").textContent = `Which puzzle, from 1 to ${puzzle.count.toLocaleString("en")}`;
    Object.assign(byId("number"), { max: puzzle.count, value: number });
    if (number === "1") scrollTo(0, 0);
  }

  // The puzzles of one file share the rules that were ticked.
  const loadAnother = () => load(byId("number").value, valuesOf(byId("extra-rules")));
  byId("load").noValidate = true;
  onSubmit(byId("load"), () => (document.activeElement === byId("number") ? loadAnother() : load("1")));
  byId("number").onchange = loadAnother;

  onSubmit(byId("blank"), async ({ size }, message) => {
    const { box, symbols } = valuesOf(byId("load"));
    if (await page.openNew({ box, symbols, ...emptyGrid(size) }, "enter", message)) page.focus();
  });

  onSubmit(byId("generate"), async (values, message) => {
    const made = await ask("generate", values, { message, doing: "Making a puzzle" });
    if (!made || !(await page.openNew({ puzzle: made.puzzle }, "play", message))) return;
    say(byId("advice"), `A new puzzle, from seed ${made.seed}.`);
    page.focus();
  });

  byId("explain").onclick = async () => {
    const steps = await ask("explain", source(), { message: byId("solved"), doing: "Working out the steps" });
    if (steps) view(steps, { name: "steps.html" });
  };

  onSubmit(byId("watch"), async (values, message) => {
    const search = await ask("watch", { ...source(), ...values }, { message, doing: "Searching" });
    if (!search) return;
    showTable(byId("table"), search);
    view(search, { name: "search.html", plays: true });
  });

  onSubmit(byId("paper"), (values, message) => download("print", { ...source(), ...values }, message));
  onSubmit(byId("book"), (values, message) => download("book", { ...valuesOf(byId("paper")), ...values }, message));
}
