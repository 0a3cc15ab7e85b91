// Asking the server for a task. Its answer is a line for each report of progress, and then one for the result.
import { byId, say } from "./dom.js";

const QUIET_MS = 400; // before progress is shown
const MOST_BYTES = Number(byId("busy").dataset.mostBytes);
const TOO_LARGE = "This is too large for the page, which takes files of up to 1 MB. The command has no such limit";
const RETRY_MS = 2000; // between two looks for a server that has gone
const CANCELLED = "Cancelled.";
const NO_ANSWER = "The server does not answer. Start backtrack web again; your work is kept.";
const running = new Map(), unanswered = new Set(); // requests by their slots; messages that say NO_ANSWER

// Resolves to the task's result. If it fails or is cancelled, that is null, and `message` says why. A task cancels the
// one before it in the same `slot`, whose result would be out of date. `doing` names it while it runs.
export async function ask(task, values, { message, doing = "Working", slot = "main" }) {
  cancel(slot);
  if (message.dataset.kind === "error" || message.textContent.startsWith(CANCELLED)) say(message);
  const request = { controller: new AbortController(), doing, message, start: performance.now(), report: {} };
  running.set(slot, request);
  try {
    const { result, error, warnings } = await send(task, values, request);
    request.controller.signal.throwIfAborted();
    noteServerIsBack();
    if (error) say(message, sentence(error), "error");
    else if (warnings.length) say(message, warnings.join("\n"), "warning");
    return result ?? null;
  } catch {
    if (!request.controller.signal.aborted) missServer(message);
    return null;
  } finally {
    if (running.get(slot) === request) running.delete(slot);
    showProgress();
  }
}

function missServer(message) {
  if (!unanswered.size) setTimeout(lookForServer, RETRY_MS);
  unanswered.add(message);
  say(message, NO_ANSWER, "error");
}

function lookForServer() {
  if (unanswered.size) fetch("/", { method: "HEAD" }).then(noteServerIsBack, () => setTimeout(lookForServer, RETRY_MS));
}

// The window gets the event "serverback", so that a page can ask again for what it lacks.
function noteServerIsBack() {
  if (!unanswered.size) return;
  for (const message of unanswered) if (message.textContent.endsWith(NO_ANSWER)) say(message);
  unanswered.clear();
  setTimeout(() => dispatchEvent(new Event("serverback")));
}

// Dropping its request is what stops a task in the server. With no slots, this cancels them all.
export function cancel(...slots) {
  for (const slot of slots.length ? slots : running.keys()) running.get(slot)?.controller.abort();
}

// The text of a file, which the server decodes as the command would.
export async function textOf(file, message) {
  if (file.size > MOST_BYTES / 2) return say(message, sentence(TOO_LARGE), "error");
  const content = await base64Of(file);
  if (content === null) return say(message, "This file cannot be read. Is it a folder?", "error");
  return (await ask("upload", { file: content }, { message, doing: "Reading" }))?.text;
}

// Resolves to null if the file cannot be read.
export async function base64Of(file) {
  const address = await new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result);
    reader.readAsDataURL(file);
  });
  return address && (address.split("base64,")[1] ?? "");
}

const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");

async function send(task, values, request) {
  const body = new Blob([JSON.stringify(values)], { type: "application/json" });
  if (body.size >= MOST_BYTES && !values.file) return { error: TOO_LARGE }; // Whoever sends a file checks its size.
  const response = await fetch(task, { method: "POST", body, signal: request.controller.signal });
  if (!response.ok) return { error: `The server refused this: ${response.statusText}` };
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    if (lines.length) request.report = JSON.parse(lines.at(-1));
    showProgress();
  }
  if (!("result" in request.report || "error" in request.report)) throw new Error("The answer was cut short.");
  return request.report;
}

function showProgress() {
  const age = ({ start }) => performance.now() - start;
  const request = [...running.values()].findLast((each) => age(each) > QUIET_MS && !each.controller.signal.aborted);
  byId("busy").hidden = !request;
  if (!request) return;
  const { progress, fraction } = request.report, seconds = Math.floor(age(request) / 1000);
  if (byId("doing").textContent !== request.doing) byId("doing").textContent = request.doing; // It is read out at each change.
  byId("so-far").textContent = [seconds && `${seconds} s`, progress].filter(Boolean).map((part) => ` · ${part}`).join("");
  if (fraction > 0.01) byId("fraction").value = fraction;
  else byId("fraction").removeAttribute("value");
  byId("cancel").onclick = () => {
    request.controller.abort();
    say(request.message, `${CANCELLED} ${request.report.soFar ?? ""}`.trim());
  };
}
