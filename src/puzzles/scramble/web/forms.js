// The forms that make one request each: loading, generating, racing, saving and printing.
import { byId, onSubmit, say } from "../backtrack.web/dom.js";
import { download, showTable, view } from "../backtrack.web/results.js";
import { ask } from "../backtrack.web/server.js";
import { emptyPieces } from "./source.js";

// The page gives its current source(), and openNew(source, tab, message), which resolves to whether it could.
export function setUpForms(page) {
  async function openNew(source, message, words = "", kind = "") {
    if (!(await page.openNew(source, "pieces", message))) return;
    if (words) say(byId("entered"), words, kind);
    scrollTo(0, 0);
  }

  onSubmit(byId("blank"), ({ rows, cols }, message) => openNew(emptyPieces(rows, cols), message));

  onSubmit(byId("load"), async (values, message) => {
    const read = await ask("read", values, { message, doing: "Reading" });
    if (read) return openNew(read.source, message, read.warnings.join("\n"), "warning");
    byId("load-rules").open = true; // The message may ask for one of them.
    (message.closest("form") ?? message).scrollIntoView({ block: "nearest" });
  });

  onSubmit(byId("generate"), async (values, message) => {
    const made = await ask("generate", values, { message, doing: "Making a puzzle" });
    if (made) openNew(made.source, message, `A new puzzle, from seed ${made.seed}.`);
  });

  onSubmit(byId("race"), async (values, message) => {
    const race = await ask("race", { ...page.source(), ...values }, { message, doing: "Racing" });
    if (!race) return;
    showTable(byId("table"), race);
    view(race, { name: "race.html", plays: true });
  });

  for (const task of ["save", "print"]) onSubmit(byId(task), (values, message) => download(task, { ...page.source(), ...values }, message));
}
