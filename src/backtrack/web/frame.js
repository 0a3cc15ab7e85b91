// What every puzzle's page has: tabs, an address that leads to its game, a list of recent games, and undo.
import { byId, isTyping, makeTabStop, say } from "./dom.js";
import { keepForms, setUpLoading } from "./forms.js";
import { showRecent } from "./recent.js";
import { Store, linkOf, sourceIn } from "./store.js";

const NOT_SAVED = "Your latest moves are not saved, and will be lost if you leave this page. The browser's storage is full or switched off. To make room, remove games under Recent.";
const tabs = [...document.querySelectorAll("[role=tab]")];

export const notice = byId("notice");
export const store = new Store(location.pathname, (isAtRisk) => {
  if (isAtRisk !== Boolean(byId("not-saved").textContent)) say(byId("not-saved"), isAtRisk ? NOT_SAVED : "", "warning");
  onbeforeunload = isAtRisk ? (event) => event.preventDefault() : null;
});

export function showTab(name) {
  const chosen = tabs.find((tab) => tab.dataset.tab === name) ?? tabs[0];
  document.body.dataset.tab = chosen.dataset.tab;
  makeTabStop(tabs, chosen);
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
}

// The page gives these:
//   starts                 for "example" and "blank": a source and a tab
//   open(source, tab, id)  shows a puzzle, with the saved game of that id if there is one; resolves to whether it could
//   picture(game)          draws a saved game for Recent
//   chooseTab(name), undo(), redo()
// Its form `load` is submitted with any text that is pasted or dropped. A file is first offered to the form as
// the event "file", which the page cancels to read the file itself.
export function startFrame(page) {
  keepForms(store);
  setUpTabs(page);
  setUpLoading();
  setUpDialogs(page);
  for (const action of ["undo", "redo"]) for (const button of document.querySelectorAll(`.${action}`)) button.onclick = page[action];
  document.addEventListener("keydown", (event) => {
    const action = { z: event.shiftKey ? page.redo : page.undo, y: page.redo }[event.key?.toLowerCase()];
    if (!action || !(event.ctrlKey || event.metaKey) || isTyping(event)) return;
    event.preventDefault();
    action();
  });
  keepUpWithOtherTabs(page);
  addEventListener("popstate", () => isShown() || follow(page));
  addEventListener("serverback", () => isShown() || follow(page));
  follow(page);
}

export function showHistory(game) {
  for (const button of document.querySelectorAll(".undo")) button.ariaDisabled = !game.canUndo;
  for (const button of document.querySelectorAll(".redo")) button.ariaDisabled = !game.canRedo;
}

// Whether the address is still that of the game on the screen, as it is when Back closes the player.
const isShown = () => store.current && history.state?.game === store.current.id && location.hash === `#${linkOf(store.current.source)}`;

// Opens what the address asks for. Failing that, it opens the latest game, or the example.
// An entry of the browser's history remembers its game, so a reload or Back finds that one among several of a puzzle.
async function follow(page) {
  const linked = sourceIn(location.hash.slice(1)), { start, tab, game = history.state?.game, ...source } = linked ?? {};
  const resume = (saved) => saved && page.open(sourceIn(saved.link), tab, saved.id), hasSource = Object.keys(source).length > 0;
  if (Object.hasOwn(page.starts, start)) return page.open(...page.starts[start]);
  const saved = game && store.game(game);
  if (saved ? await resume(saved) : hasSource && (await page.open(source, tab))) return;
  const refusal = !linked ? "It is from a later release." : saved || hasSource ? notice.textContent : game && "Its game is not saved in this browser.";
  if (!(await resume(store.games()[0]))) await page.open(page.starts.example[0], tab);
  if (refusal) say(notice, `The link cannot be opened. ${refusal}`, "error");
}

// Takes over the moves that another of the browser's tabs made in this game, once this tab is in use again.
function keepUpWithOtherTabs(page) {
  function catchUp() {
    const game = store.current, saved = game && store.game(game.id);
    if (saved && saved.revision !== game.revision) page.open(sourceIn(saved.link), game.view.tab, saved.id);
  }
  addEventListener("focus", catchUp);
  addEventListener("storage", () => document.hasFocus() && catchUp());
}

function setUpTabs(page) {
  tabs.forEach((tab, at) => {
    tab.onclick = ({ detail }) => {
      if (detail) tab.blur(); // After a click, the arrow keys are meant for the board.
      say(notice);
      page.chooseTab(tab.dataset.tab);
    };
    tab.onkeydown = (event) => {
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      tabs.at(to % tabs.length).focus();
      document.activeElement.click();
    };
  });
}

function setUpDialogs(page) {
  for (const button of document.querySelectorAll("dialog .close")) button.onclick = () => button.closest("dialog").close();
  byId("show-link").onclick = async () => {
    // The version goes last, since a mail program would take a link's final dots for the end of a sentence.
    byId("link").value = location.href.replace(/#(v=\d+)&(.*)/, "#$2&$1");
    byId("link-dialog").showModal();
    byId("link").select();
    const copied = await navigator.clipboard?.writeText(byId("link").value).then(() => true, () => false);
    say(byId("copied"), copied ? "Copied." : "", "good");
  };
  byId("show-recent").onclick = () => showRecent(store, page.picture);
}
