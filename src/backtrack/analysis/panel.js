// The panel of one search. A frontend's makeBoard(element, drawing) returns show(board, event, path).
const TREE_LEVELS = 6, TREE_SIBLINGS = 13;

function inWords(timeline, event) {
  if (!event) return "Nothing has been tried yet.";
  if (event.kind === "start") return `Inference fills ${counted(event.changes.length / 3, "cell")} before any move.`;
  if (event.kind === "solution") return `Solution ${timeline.solutions.toLocaleString("en")}.`;
  if (event.kind === "reject") return `Reject ${event.text}${event.why ? `: ${event.why}` : ""}.`;
  return `${event.kind === "place" ? "Place" : "Undo"} ${event.text}.`;
}

function drawTree(svg, path, done, showRejects) {
  svg.replaceChildren();
  const [lines, dots] = [draw(svg, "g"), draw(svg, "g")], first = Math.max(0, path.length - TREE_LEVELS);
  let x = 108;
  draw(dots, "circle", { cx: x, cy: 7, r: 4, fill: "var(--move)" });
  path.slice(first).forEach((branch, level) => {
    const tried = branch.children.filter((child) => child.at < done && (showRejects || child.event.kind === "place"));
    const shown = tried.slice(-TREE_SIBLINGS), y = 27 + 19.5 * level, from = x;
    if (shown.length) draw(dots, "text", { x: 9, y, "font-size": 9, fill: "var(--quiet)" }, first + level + 1);
    shown.forEach((child, i) => {
      const at = 108 + 13.5 * (i - (shown.length - 1) / 2), onPath = child === path[first + level + 1];
      const colour = onPath ? "var(--move)" : child.solved ? "var(--good)" : "#9aa2b2";
      draw(lines, "line", { x1: from, y1: y - 19.5, x2: at, y2: y, stroke: onPath ? colour : "var(--line)", "stroke-width": onPath ? 2 : 0.6 });
      const mark = child.event.kind === "reject"
        ? draw(dots, "path", { d: `M${at - 2.5} ${y - 2.5}l5 5m0 -5l-5 5`, stroke: "var(--bad)", "stroke-width": 1.3 })
        : draw(dots, "circle", { cx: at, cy: y, r: onPath ? 4 : Math.min(6.5, 2.5 + 1.3 * Math.log10(child.size)), fill: colour });
      draw(mark, "title", {}, child.event.text);
      if (onPath) x = at;
    });
  });
}

function drawProfile(svg, timeline, scale) {
  svg.replaceChildren();
  const width = 196 / scale.depth, label = { y: 124, "font-size": 9, fill: "var(--quiet)" };
  timeline.wholeProfile.forEach((whole, depth) => {
    for (const [nodes, fill] of [[whole, "var(--shade)"], [timeline.profile[depth], "var(--move)"]]) {
      const height = nodes && Math.max(1, (102 * nodes) / scale.nodes);
      const bar = draw(svg, "rect", { x: 2 + depth * width, y: 116 - height, width: 0.85 * width, height, fill });
      draw(bar, "title", {}, `Depth ${depth + 1}: ${counted(timeline.profile[depth], "node")} so far`);
    }
  });
  draw(svg, "path", { d: "M2 14H198M2 116H198", stroke: "var(--line)", "stroke-width": 0.6 });
  draw(svg, "text", { ...label, x: 2, y: 7, style: "text-anchor: start" }, counted(scale.nodes, "node"));
  for (const depth of new Set([1, Math.ceil(scale.depth / 2), scale.depth])) {
    draw(svg, "text", { ...label, x: Math.min(192, 2 + (depth - 0.55) * width) }, depth);
  }
}

// What a search that is over shows: a solution if it has one, and not the empty board that it backed up to.
function lastView({ cut, ending, solution, whole }, timeline) {
  const { events, solutionsAt: [first] } = timeline, which = whole?.solutions === 1 ? "solution" : "first solution";
  if (!cut && events.at(-1)?.kind === "solution") {
    const view = timeline.viewAt(events.length);
    return { ...view, words: `${inWords(timeline, view.event)} ${ending}` };
  }
  if (first === undefined && !solution) return { ...timeline.viewAt(events.length), words: ending };
  const view = first === undefined ? { ...timeline.viewAt(0), board: solution, event: { kind: "solution" } } : timeline.viewAt(first);
  return { ...view, words: `${ending} This is its ${which}.` };
}

// At the end of a replay that is cut, the counts are those of the whole search, since those decide a race.
function tally({ cut, whole }, { nodes, rejected, solutions }, isOver) {
  if (isOver && cut && whole) {
    return `${counted(whole.nodes, "node")}, ${counted(whole.solutions, "solution")} ${whole.stopped ? "when stopped" : "in all"}`;
  }
  const counts = `${counted(nodes, "node")}, ${rejected.toLocaleString("en")} rejected, ${counted(solutions, "solution")}`;
  return isOver && cut ? `${counts} before the cut` : counts;
}

// Returns show(done, withRejects), which draws the search as it is after so many events.
function makePanel(lane, timeline, scale) {
  const panel = byId("lanes").appendChild(byId("lane").content.firstElementChild.cloneNode(true));
  const part = (selector) => panel.querySelector(selector), last = lastView(lane, timeline);
  const showBoard = typeof makeBoard === "function" ? makeBoard(part(".board"), data.drawing) : null;
  if (showBoard) part(".path").remove();
  else part(".board").append(part(".around"));
  for (const heading of panel.querySelectorAll("h2")) heading.textContent = lane.name;
  part(".outcome").textContent = lane.outcome;
  part(".cut").textContent = `This replay is cut after its first ${counted(lane.events.length, "event")}, and the charts show only those.`;
  if (!lane.cut) part(".cut").remove();

  return (done, withRejects) => {
    const now = timeline.viewAt(done), isOver = done === timeline.events.length, { board, event, path, words } = isOver ? last : now;
    const moves = path.slice(1).map((branch) => branch.event);
    part(".count").textContent = tally(lane, timeline, isOver);
    part(".said").textContent = words ?? inWords(timeline, event);
    part(".said").classList.toggle("solution", event?.kind === "solution");
    part(".said").classList.toggle("reject", event?.kind === "reject" && !isOver);
    drawTree(part(".tree"), path, done, withRejects);
    drawProfile(part(".profile"), timeline, scale);
    if (showBoard) showBoard(board, event, moves);
    else part(".path").replaceChildren(...moves.map(({ text }) => make("li", { textContent: text })));
  };
}
