// Links, and what is kept in the browser. docs/appendix-formats.md describes both.
import { movesThrough } from "./moves.js";

const LINK_VERSION = "1", GAME_VERSION = 2;
const PREFIX = "backtrack/1"; // of every key
const MOST_UNTOUCHED = 20; // games that were only looked at

// A source is an object of texts that stands for a puzzle. Its link is the fragment of the page's address.
export const linkOf = (source) => new URLSearchParams([["v", LINK_VERSION], ...Object.entries(source).sort()]).toString();

// The source in a link, or null if it is of another version.
export function sourceIn(link) {
  const { v = LINK_VERSION, ...source } = Object.fromEntries(new URLSearchParams(link));
  return v === LINK_VERSION ? source : null;
}

// The fragment that leads to one saved game. It means nothing in another browser.
export const addressOf = ({ id }) => `#${new URLSearchParams({ game: id })}`;

export const hasMoves = ({ past, future }) => past.length + future.length > 0;

// The values that one page keeps. Any that the browser refuses stay in memory, and are offered to it again at each write.
export class Store {
  current = null; // the SavedGame that this tab saved last
  #unsaved = new Map();

  // After each write, onWrite is told whether a game with moves is in memory only.
  constructor(path, onWrite) {
    this.prefix = PREFIX + path;
    this.onWrite = onWrite;
  }

  get(key) {
    try {
      return JSON.parse(this.#unsaved.get(key) ?? localStorage.getItem(this.prefix + key));
    } catch {
      return null;
    }
  }

  // Null removes the key.
  set(key, value) {
    this.#unsaved.set(key, JSON.stringify(value));
    this.#flush();
    if (this.isAtRisk) {
      for (const { id } of this.#untouched()) this.#unsaved.set(`#${id}`, "null");
      this.#flush();
    }
    this.onWrite(this.isAtRisk);
  }

  get isAtRisk() {
    return [...this.#unsaved.keys()].some((key) => key.startsWith("#") && hasMoves(this.game(key.slice(1))));
  }

  // A saved game, or null. One of a later release is left alone.
  game(id) {
    const kept = this.get(`#${id}`);
    if (!kept?.state || !kept.past || !kept.future || kept.version > GAME_VERSION) return null;
    return { ...(kept.version ? kept : fromVersion1(kept, id)), id };
  }

  setGame(id, game) {
    this.set(`#${id}`, game && { version: GAME_VERSION, ...game });
  }

  // The latest comes first.
  games() {
    const keys = new Set([...this.#savedKeys(), ...this.#unsaved.keys()]);
    const games = [...keys].filter((key) => key.startsWith("#")).map((key) => this.game(key.slice(1)));
    return games.filter(Boolean).sort((one, other) => other.time - one.time);
  }

  // Makes room for one more. A game with moves is removed only when the user asks.
  dropOldest() {
    for (const { id } of this.#untouched().slice(MOST_UNTOUCHED - 1)) this.setGame(id, null);
  }

  #untouched() {
    return this.games().filter((game) => !hasMoves(game));
  }

  #savedKeys() {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
    } catch {
      return [];
    }
  }

  // Removals go first, since they make room.
  #flush() {
    for (const [key, text] of [...this.#unsaved].sort((one, other) => one[1].length - other[1].length)) {
      try {
        if (text === "null") {
          this.#unsaved.delete(key);
          localStorage.removeItem(this.prefix + key);
        } else {
          localStorage.setItem(this.prefix + key, text);
          this.#unsaved.delete(key);
        }
      } catch {
        // Storage is full, or switched off.
      }
    }
  }
}

// Version 1 kept a game under its link, so the link serves as its id. Its history was a list of whole states.
function fromVersion1({ state, past, future, ...rest }, link) {
  const undone = movesThrough([state, ...future.toReversed()]).reverse();
  return { ...rest, link, state, past: movesThrough([...past, state]), future: undone };
}
