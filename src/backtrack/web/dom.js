// Small helpers for the pages.
import { byId, counted, draw, make } from "../backtrack.draw.pages/draw.js";

export { byId, counted, draw, make };

// An empty picture for a row of Recent.
export const smallPicture = (width, height) => draw(make("div"), "svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true });

// A form's values, all as text. A box that is not ticked has none.
export const valuesOf = (form) => Object.fromEntries(new FormData(form));

// Puts a sentence into a message. Its kind is "", "good", "warning" or "error"; the style sheet gives each a sign.
export function say(message, text = "", kind = "") {
  message.textContent = text;
  message.dataset.kind = kind;
}

// The message that stands in a form. While the form is on another tab, the page's notice speaks for it.
export const messageOf = (form) => (form.closest("[hidden]") ? byId("notice") : form.querySelector(".message"));

// Calls the action with a form's values and its message.
export function onSubmit(form, action) {
  form.onsubmit = (event) => {
    event.preventDefault();
    action(valuesOf(form), messageOf(form));
  };
}

// Whether a key or a paste is meant for a field or a dialog, and not for the board.
export const isTyping = ({ target }) => Boolean(target.closest?.("input:not([type=checkbox]), textarea, select, dialog"));

// Makes one of some elements the only stop for the Tab key.
export function makeTabStop(elements, chosen) {
  for (const element of elements) element.tabIndex = element === chosen ? 0 : -1;
}
