// A move is the difference between two states. A state is an object whose values are texts, or lists of a fixed length.
// A move has a change for each place that differs: [key, at, before, after].
//   in a list   the item at that index
//   in a text   the stretch that begins at that index
//   otherwise   `at` is null, and the whole value is replaced; null stands for no value

export function moveBetween(one, other) {
  const keys = new Set([...Object.keys(one), ...Object.keys(other)]);
  return [...keys].flatMap((key) => changesBetween(one[key], other[key]).map((change) => [key, ...change]));
}

export const movesThrough = (states) => states.slice(1).map((state, at) => moveBetween(states[at], state));

export const reversed = (move) => move.map(([key, at, before, after]) => [key, at, after, before]);

export function applied(state, move) {
  const next = structuredClone(state);
  for (const [key, at, before, after] of move) {
    if (at === null && after === null) delete next[key];
    else if (at === null) next[key] = after;
    else if (Array.isArray(next[key])) next[key][at] = after;
    else next[key] = next[key].slice(0, at) + after + next[key].slice(at + before.length);
  }
  return next;
}

function changesBetween(before, after) {
  if (before === after) return [];
  if (typeof before === "string" && typeof after === "string") return [stretchBetween(before, after)];
  if (!Array.isArray(before) || before.length !== after?.length) return [[null, before ?? null, after ?? null]];
  return before.flatMap((item, at) => (item === after[at] ? [] : [[at, item, after[at]]]));
}

// What is left of two texts without their common start and their common end.
function stretchBetween(before, after) {
  const shorter = Math.min(before.length, after.length);
  let start = 0, end = 0;
  while (start < shorter && before[start] === after[start]) start += 1;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  return [start, before.slice(start, before.length - end), after.slice(start, after.length - end)];
}
