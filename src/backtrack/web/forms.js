// What the forms of every page do: they keep their values, and the form `load` takes whatever is pasted or dropped.
import { byId, isTyping, messageOf, valuesOf } from "./dom.js";
import { textOf } from "./server.js";

const LONGEST_KEPT = 100_000; // characters in a form

// The tab stays as it is, since the text may be no puzzle.
export function setUpLoading() {
  const form = byId("load");

  async function load(file, text) {
    if (!file && !text?.trim()) return;
    if (file && !form.dispatchEvent(new CustomEvent("file", { detail: file, cancelable: true }))) return;
    const message = messageOf(form), loaded = file ? await textOf(file, message) : text;
    if (loaded === undefined) return message.scrollIntoView({ block: "nearest" });
    form.elements.puzzle.value = loaded;
    form.dispatchEvent(new Event("input"));
    form.requestSubmit();
  }

  byId("choose").onclick = () => byId("file").click();
  byId("file").onchange = () => load(byId("file").files[0]).then(() => (byId("file").value = ""));
  document.addEventListener("paste", (event) => {
    const file = event.clipboardData.files[0], text = event.clipboardData.getData("text");
    if (text && isTyping(event)) return;
    load(text && file?.name === "image.png" ? null : file, text); // A spreadsheet copies a picture of its cells too.
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    load(event.dataTransfer.files[0], event.dataTransfer.getData("text"));
  });
}

export function keepForms(store) {
  for (const form of document.querySelectorAll("form[data-kept]")) {
    const kept = store.get(form.id);
    for (const field of kept ? form.elements : []) {
      if (field.type === "checkbox") field.checked = field.name in kept;
      else if (field.name in kept) field.value = kept[field.name];
      if (kept[field.name]) field.closest("details")?.setAttribute("open", ""); // A choice that is in force is never folded away.
    }
    form.oninput = () => store.set(form.id, JSON.stringify(valuesOf(form)).length > LONGEST_KEPT ? null : valuesOf(form));
  }
}
