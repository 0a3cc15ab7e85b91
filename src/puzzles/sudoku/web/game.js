// One puzzle and the work on it. Cells count from 0 and digits from 1. A set of digits has bit d - 1 for digit d.
// The state has the givens, the player's entries, their own pencil marks, and those struck from the automatic ones.
import { SavedGame } from "../backtrack.web/game.js";

export const bitOf = (digit) => 1 << (digit - 1);
export const isOfGivens = (move) => move.some(([key]) => key === "givens");
export const isPlayed = ({ state, past, future }) => state.entries.some(Boolean) || ![...past, ...future].every(isOfGivens);

export class Game extends SavedGame {
  // The puzzle is what the task `open` returns.
  constructor(store, puzzle, id) {
    const givens = puzzle.drawing.givens, none = givens.map(() => 0), every = 2 ** puzzle.symbols.length - 1;
    const marks = givens.map((given, cell) => (given ? 0 : (puzzle.marks[cell] ?? 0)));
    const start = { entries: none, marks, struck: marks.map((bits) => bits && every & ~bits) };
    super(store, puzzle.source, { givens, ...start }, id);
    Object.assign(this, { puzzle, start, every, size: puzzle.symbols.length, side: puzzle.places.at(-1)[0] + 1 });
    this.view.sketch = puzzle.sketch;
    const peers = givens.map(() => new Set());
    for (const group of puzzle.groups) for (const cell of group) for (const other of group) peers[cell].add(other);
    this.peers = peers.map((cells, cell) => [...cells].filter((other) => other !== cell));
  }

  // The cell in a row and a column of the picture, or -1 in a gap between grids.
  cellAt(row, col) {
    return this.puzzle.places.findIndex((place) => place[0] === row && place[1] === col);
  }

  // The next cell in a direction. It goes over any gap, and from one edge round to the other.
  neighbour(cell, down, across) {
    const wrapped = (line) => (line + this.side) % this.side;
    let [row, col] = this.puzzle.places[cell];
    do [row, col] = [wrapped(row + down), wrapped(col + across)];
    while (this.cellAt(row, col) < 0);
    return this.cellAt(row, col);
  }

  get digits() {
    return this.state.givens.map((given, cell) => given || this.state.entries[cell]);
  }

  // The pencil marks that are shown.
  get marks() {
    const { digits, state } = this;
    const marksOf = (cell) => (this.view.automatic ? this.allowed(cell, digits) & ~state.struck[cell] : state.marks[cell]);
    return digits.map((digit, cell) => (digit ? 0 : marksOf(cell)));
  }

  // What the tasks `hint` and `check` take.
  get position() {
    return { ...this.source, digits: this.digits.join("."), marks: this.marks.join(".") };
  }

  allowed(cell, digits) {
    return this.peers[cell].reduce((bits, peer) => (digits[peer] ? bits & ~bitOf(digits[peer]) : bits), this.every);
  }

  clashes(digits) {
    return digits.flatMap((digit, cell) => (digit && this.peers[cell].some((peer) => digits[peer] === digit) ? [cell] : []));
  }

  // Enter undoes only givens, and Play only entries. So a player who undoes every entry does not go on to the givens.
  isUndoable(move) {
    return (this.view.tab === "enter") === isOfGivens(move);
  }

  // Makes one change that can be undone. The function gets a copy of the state to alter.
  edit(alter) {
    const state = structuredClone(this.state);
    alter(state);
    this.change(state);
  }

  // Any entry in the cell is only hidden, so givens and entries can be undone apart from each other.
  give(cell, digit) {
    this.edit((state) => (state.givens[cell] = digit));
  }

  // Entering the digit that is there already takes it away.
  enter(cell, digit) {
    if (!this.state.givens[cell]) this.edit((state) => this.#place(state, cell, state.entries[cell] === digit ? 0 : digit));
  }

  mark(cell, digit) {
    if (!this.digits[cell]) this.edit((state) => ((this.view.automatic ? state.struck : state.marks)[cell] ^= bitOf(digit)));
  }

  // Takes away an entry, or else what the player did to the cell's marks.
  erase(cell) {
    if (this.state.givens[cell]) return;
    this.edit((state) => {
      if (state.entries[cell]) state.entries[cell] = 0;
      else state.marks[cell] = state.struck[cell] = 0;
    });
  }

  // A cell that loses a candidate gets the rest as its pencil marks, so that the next hint can build on that.
  apply({ place, remove, candidates }) {
    this.edit((state) => {
      for (const [cell, digit] of remove) {
        state.struck[cell] |= bitOf(digit);
        state.marks[cell] = (state.marks[cell] || candidates[cell]) & candidates[cell] & ~bitOf(digit);
      }
      for (const [cell, digit] of place) this.#place(state, cell, digit);
    });
  }

  // Erases wrong entries, and gives cells with wrong marks all that their peers allow.
  mend({ wrong, wrongMarks }) {
    const digits = this.digits.map((digit, cell) => (wrong.includes(cell) ? 0 : digit));
    this.edit((state) => {
      for (const cell of wrong) state.entries[cell] = 0;
      for (const cell of wrongMarks) [state.marks[cell], state.struck[cell]] = [state.marks[cell] && this.allowed(cell, digits), 0];
    });
  }

  #place(state, cell, digit) {
    state.entries[cell] = digit;
    if (digit) for (const peer of this.peers[cell]) state.marks[peer] &= ~bitOf(digit);
  }

  save(source) {
    const count = (digits) => digits.filter(Boolean).length, { side, state, view } = this, digits = this.digits;
    const kind = this.puzzle.caption.title || [`${side} × ${side}`, view.level, ...this.puzzle.rules.slice(0, 2)].filter(Boolean).join(", ");
    const filled = `${count(digits) - count(state.givens)} of ${digits.length - count(state.givens)} filled`;
    super.save(`${kind}; ${filled}`, source);
  }
}
