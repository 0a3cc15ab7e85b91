// Small helpers for the pages.
export { byId, counted, draw, make } from "../backtrack.draw.pages/draw.js";

// A form's values, all as text. A box that is not ticked has none.
export const valuesOf = (form) => Object.fromEntries(new FormData(form));

// Puts a sentence into a message. Its kind is "", "good", "warning" or "error"; the style sheet gives each a sign.
export function say(message, text = "", kind = "") {
  message.textContent = text;
  message.dataset.kind = kind;
}

// Calls the action with a form's values, and with the message that stands in the form.
export function onSubmit(form, action) {
  form.onsubmit = (event) => {
    event.preventDefault();
    action(valuesOf(form), form.querySelector(".message"));
  };
}

// Whether a key or a paste is meant for a field or a dialog, and not for the board.
export const isTyping = ({ target }) => Boolean(target.closest?.("input:not([type=checkbox]), textarea, select, dialog"));

// Makes one of some elements the only stop for the Tab key.
export function makeTabStop(elements, chosen) {
  for (const element of elements) element.tabIndex = element === chosen ? 0 : -1;
}
