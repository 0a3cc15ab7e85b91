// What the puzzle says of itself: its title, its rules, and whatever was not applied. This stays while it is open.
import { byId, make } from "../backtrack.web/dom.js";

export function showCaption({ title, author, prose, legend, notApplied, extraRules }) {
  const parts = {
    "The setter's rules": prose,
    [prose ? "What hints and checks follow" : "Rules"]: legend || (prose && "Only the usual rules of Sudoku."),
    "Not applied": notApplied,
  };
  const shown = Object.entries(parts).filter(([, text]) => text);
  byId("rules").replaceChildren(...shown.flatMap(([heading, text]) => [make("dt", { textContent: heading }), make("dd", { textContent: text })]));
  byId("title").textContent = author ? `${title || "Sudoku"}, by ${author}` : title;
  document.title = [title, "Sudoku · backtrack"].filter(Boolean).join(" · ");
  for (const tick of byId("extra-rules").querySelectorAll("input")) {
    tick.checked = tick.name in extraRules;
    tick.disabled = extraRules[tick.name] === "stated";
  }
}
