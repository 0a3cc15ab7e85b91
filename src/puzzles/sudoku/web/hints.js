// Hints and checks. A hint has three stages: a nudge, the pattern with its words, and then it is applied.
import { byId, counted, make, say } from "../backtrack.web/dom.js";
import { ask, cancel } from "../backtrack.web/server.js";

const BUTTON = ["Hint", "Show me", "Apply"];
const message = byId("advice");
let step = null, stage = 0, mistakes = null, solved = false;

// What the hint or the check adds to the picture of the board. A step that needs candidates shows them all.
export function highlights(marks) {
  if (mistakes) return { wrong: [...mistakes.wrong, ...mistakes.wrongMarks] };
  if (stage === 0) return { solved };
  if (stage === 1) return { shapes: step.nudged };
  return { shapes: step.shapes, marks: step.candidates.map((bits, cell) => (step.usesCandidates ? bits : bits & marks[cell])) };
}

// Any change to the board puts a hint out of date.
export function forget() {
  cancel("hint");
  [step, stage, mistakes, solved] = [null, 0, null, false];
  say(message);
  showCard();
}

// The page gives its current game(), show() and reveal() for the board, and changed() for after a change to the game.
export function setUpHints(page) {
  async function request(task, doing) {
    forget();
    page.show();
    const result = await ask(task, page.game().position, { message, doing, slot: "hint" });
    if (result?.wrong.length || result?.wrongMarks.length) mistakes = result;
    if (mistakes) say(message, inWords(mistakes), "warning");
    return result;
  }

  async function hint() {
    if (stage === 2) {
      page.game().apply(step);
      return page.changed();
    }
    if (stage === 0) {
      const result = await request("hint", "Looking for a hint");
      step = result?.step ?? null;
      if (result && !step && !mistakes) praise("There is no hint for this position.");
    }
    if (step) stage += 1;
    refresh();
  }

  async function check() {
    if ((await request("check", "Checking")) && !mistakes) praise("No mistakes so far.");
    refresh();
  }

  function praise(otherwise) {
    solved = page.game().digits.every(Boolean);
    say(message, solved ? "Solved. Well done!" : otherwise, "good");
  }

  function refresh() {
    showCard(page.game().puzzle.drawing.colours);
    page.show();
    (stage ? byId("hint-card") : message).scrollIntoView({ block: "nearest" });
    if (stage) page.reveal(); // On a short screen the board counts for more than the end of the words.
  }

  byId("hint").onclick = hint;
  byId("check").onclick = check;
  byId("mend").onclick = () => {
    page.game().mend(mistakes);
    page.changed();
    byId("hint").focus();
  };
  return { hint, check };
}

function showCard(colours) {
  byId("hint").textContent = BUTTON[stage];
  byId("hint-card").hidden = !stage;
  byId("hint-title").textContent = step?.title ?? "";
  byId("hint-text").replaceChildren(...[[], [step?.nudge], step?.paragraphs][stage].map((textContent) => make("p", { textContent })));
  byId("legend").replaceChildren(...(stage === 2 ? step.legend : []).map(([colour, words]) => legendItem(colours[colour], words)));
  byId("another").hidden = !solved;
  byId("mend").hidden = !mistakes;
  byId("mend").textContent = mistakes?.wrong.length ? "Erase what is wrong" : "Fill in those cells' marks";
}

function legendItem(colour, textContent) {
  const item = make("li", { textContent });
  item.style.setProperty("--colour", colour);
  return item;
}

function inWords({ wrong, wrongMarks }) {
  const entries = wrong.length === 1 ? "1 entry is wrong" : `${wrong.length} entries are wrong`;
  const marks = `The pencil marks of ${counted(wrongMarks.length, "cell")} leave out the right digit, and a hint builds on your marks.`;
  return [wrong.length && `${entries}, and struck through.`, wrongMarks.length && marks].filter(Boolean).join(" ");
}
