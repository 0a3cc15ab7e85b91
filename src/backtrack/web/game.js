// A game that is saved in the browser. It has an id of its own, so its puzzle may change, and a puzzle may have several.
import { applied, moveBetween, reversed } from "./moves.js";
import { hasMoves, linkOf } from "./store.js";

const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

// Its `state` is replaced and never changed. Its `past` and `future` are moves, with the next to undo or redo last.
// Its `view` is saved too, but is not undone. Its `revision` tells whether another tab has saved it since.
export class SavedGame {
  #saved; // the state and the link, as they were last read or written

  // Goes on with the game of this id, or else with a game of this puzzle. Failing both, it starts one with this state.
  constructor(store, source, state, id) {
    const link = linkOf(source), same = () => store.games().filter((game) => game.link === link);
    const kept = (id && store.game(id)) || same().find(hasMoves) || same()[0];
    Object.assign(this, { store, source });
    this.#take(kept ?? { id: randomId(), link, state, past: [], future: [] });
    if (!kept) store.dropOldest();
  }

  #take({ id, link, state, past, future, view = {}, revision }) {
    Object.assign(this, { id, state, past, future, view, revision });
    this.#saved = { state, link };
  }

  // Removes this game, and goes on with a saved one of the same puzzle, on the same tab.
  replaceWith(saved) {
    this.store.setGame(this.id, null);
    this.#take({ ...saved, view: { ...saved.view, tab: this.view.tab } });
  }

  // Returns the move, unless nothing changed.
  change(values) {
    const state = { ...this.state, ...values }, move = moveBetween(this.state, state);
    if (!move.length) return undefined;
    this.past.push(move);
    this.future = this.future.filter((each) => !this.isUndoable(each));
    this.state = state;
    return move;
  }

  // Undo and redo skip the moves for which this is false. Those must change other keys of the state than the rest do.
  isUndoable(move) {
    return true;
  }

  get canUndo() {
    return this.past.some((move) => this.isUndoable(move));
  }

  get canRedo() {
    return this.future.some((move) => this.isUndoable(move));
  }

  undo() {
    if (this.canUndo) this.state = applied(this.state, reversed(this.#shift(this.past, this.future)));
  }

  redo() {
    if (this.canRedo) this.state = applied(this.state, this.#shift(this.future, this.past));
  }

  #shift(from, to) {
    to.push(...from.splice(from.findLastIndex((move) => this.isUndoable(move)), 1));
    return to.at(-1);
  }

  // From now on this is a new game. What was saved of the old one stays as it is.
  branch() {
    this.id = randomId();
  }

  // Called before another game is opened. The browser's Back button then leads to this one, on its first tab.
  setAside() {
    const { id, ...kept } = this.store.game(this.id) ?? {};
    if (id) this.store.setGame(id, { ...kept, view: { ...kept.view, tab: null } });
    history.pushState(null, "", "#");
  }

  // Saves the game, and puts its link in the address. If another tab has changed this game too, both versions are kept.
  save(title, source = this.source) {
    const { state, view, past, future } = this, link = linkOf(source), kept = this.store.game(this.id);
    const isChanged = state !== this.#saved.state || link !== this.#saved.link, isBehind = kept && kept.revision !== this.revision;
    if (isChanged && isBehind) this.branch();
    if (isChanged) this.revision = randomId();
    if (isChanged || !isBehind) this.store.setGame(this.id, { revision: this.revision, link, title, time: Date.now(), state, view, past, future });
    this.source = source;
    this.#saved = { state, link };
    if (location.hash !== `#${link}` || history.state?.game !== this.id) history.replaceState({ ...history.state, game: this.id }, "", `#${link}`);
    this.store.current = this;
  }
}
