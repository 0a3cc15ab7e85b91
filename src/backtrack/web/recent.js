// The list of saved games, where one can be opened or removed.
import { byId, make } from "./dom.js";
import { addressOf, hasMoves, sourceIn } from "./store.js";

// picture({ state, view, source }) draws a game.
export function showRecent(store, picture) {
  const dialog = byId("recent-dialog"), games = store.games();
  const item = (game) => {
    const row = make("li"), anchor = make("a", { href: addressOf(game), onclick: () => dialog.close() });
    const words = make("span", { textContent: game.title });
    words.append(make("small", { textContent: new Date(game.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) }));
    anchor.append(picture?.({ state: game.state, view: game.view, source: sourceIn(game.link) }) ?? "", words);
    const remove = () => {
      store.setGame(game.id, null);
      row.remove();
      dialog.querySelector(".close").focus();
    };
    row.append(anchor, game.id === store.current?.id ? make("small", { textContent: "Open now" }) : removeButton(game, remove));
    return row;
  };
  byId("recent").replaceChildren(...games.filter(hasMoves).map(item), ...games.filter((game) => !hasMoves(game)).map(item));
  dialog.showModal();
}

// A game with moves takes a second click. The two clicks of a double click count as one.
function removeButton(game, remove) {
  const button = make("button", { textContent: "Remove" });
  button.onclick = ({ detail }) => {
    if (detail > 1) return;
    if (!hasMoves(game) || button.className) return remove();
    Object.assign(button, { textContent: "Remove for good", className: "danger" });
  };
  button.onblur = () => Object.assign(button, { textContent: "Remove", className: "" });
  return button;
}
