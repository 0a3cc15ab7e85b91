// Showing what page.py sends: a file to save, a count, a page that the library wrote, and the table of a race.
import { byId, make, say } from "./dom.js";
import { ask } from "./server.js";

export async function download(task, values, message) {
  say(message);
  const file = await ask(task, values, { message, doing: "Making the file" });
  if (!file) return;
  save(file.name, Uint8Array.from(atob(file.content), (byte) => byte.charCodeAt(0)));
  const done = `Downloaded ${file.name}${"seed" in file ? `, from seed ${file.seed}` : ""}.`;
  say(message, `${done}\n${message.textContent}`.trim(), message.dataset.kind || "good"); // It may hold a warning.
}

function save(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Sets up parts.count(), for the puzzle that source() gives.
export function setUpCount(source) {
  byId("count").onclick = async () => {
    const message = byId("counted");
    say(message);
    const count = await ask("count", source(), { message, doing: "Counting" });
    if (count) say(message, count.words, count.isComplete ? "good" : "warning");
    message.scrollIntoView({ block: "nearest" });
  };
}

// The page fills the window, in a sandbox. It is the one that the command writes with --html, with the same player.
export function view({ page }, { name, plays = false }) {
  const dialog = byId("viewer"), frame = make("iframe", { src: "/viewer", title: "The player", sandbox: "allow-scripts" });
  frame.addEventListener("load", () => {
    frame.contentWindow.postMessage({ page, plays }, "*");
    frame.focus();
  }, { once: true });
  onmessage = ({ source }) => source === frame.contentWindow && dialog.close();
  byId("save-page").onclick = () => save(name, page);
  dialog.append(frame);
  dialog.showModal();
  // The player has an entry in the browser's history, so that Back closes it.
  history.pushState({ ...history.state, isPlayer: true }, "");
  onpopstate = () => dialog.close();
  dialog.onclose = () => {
    frame.remove();
    if (history.state?.isPlayer) history.back();
  };
}

// The table is turned, with a column for each order, so that it fits a phone.
export function showTable(element, { table: [headings, ...orders] = [[]], notes = [] }) {
  const table = make("table");
  headings.forEach((heading, at) => {
    if (!orders.some((order) => order[at])) return;
    const cells = orders.map((order) => make(at ? "td" : "th", { textContent: order[at], scope: "col" }));
    table.insertRow().append(make("th", { textContent: heading, scope: "row" }), ...cells);
  });
  element.replaceChildren(...(orders.length ? [table] : []), ...notes.map((textContent) => make("p", { textContent })));
}
