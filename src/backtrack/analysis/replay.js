// The searches side by side. A step is an event of each; while rejected moves are hidden, it is one of the others.
const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000], USUAL_SPEED = 10, MOST_SECONDS = 60;
const timelines = data.lanes.map((lane) => new Timeline(lane));
const most = (measure) => Math.max(...timelines.map(measure));
const scale = {
  depth: Math.max(1, most((timeline) => timeline.wholeProfile.length)),
  nodes: most((timeline) => timeline.wholeProfile.reduce((a, b) => Math.max(a, b), 1)),
};
const panels = data.lanes.map((lane, i) => makePanel(lane, timelines[i], scale));
const withRejects = () => byId("rejects").checked;
const lastStep = (timeline) => timeline.stepAt(timeline.events.length, withRejects());
const length = () => most(lastStep);
const solutionSteps = (timeline) => timeline.solutionsAt.map((done) => timeline.stepAt(done, withRejects()));

// Searches differ in how many moves they reject, so no one step keeps them all in place when those are hidden or
// shown. Each therefore gets a lead of its own, which lasts until the next jump.
let position = 0, places = [], leads = [];

function show(to) {
  if (to !== position && (to === 0 || to === length())) leads = [];
  const doneAt = (timeline, i) => timeline.doneAt(to + (leads[i] ?? 0), withRejects());
  if (to !== position || !leads.length) places = timelines.map(doneAt);
  position = to;
  panels.forEach((showPanel, i) => showPanel(doneAt(timelines[i], i), withRejects()));
  const decisive = data.race.winners.length ? data.race.winners : timelines.keys();
  const isDecided = [...decisive].every((i) => places[i] === timelines[i].events.length);
  const verdict = isDecided ? data.race.verdict : "The search that ends with the fewest nodes wins.";
  if (byId("verdict").textContent !== verdict) byId("verdict").textContent = verdict;
  byId("verdict").className = isDecided ? "note" : "quiet";
}

function switchRejects() {
  const steps = timelines.map((timeline, i) => timeline.stepAt(places[i], withRejects()));
  const isOver = (i) => places[i] === timelines[i].events.length, running = steps.filter((_, i) => !isOver(i));
  position = running.length ? Math.max(...running) : length();
  leads = steps.map((step, i) => (isOver(i) ? Math.max(0, step - position) : step - position));
  markSolutions();
  player.seek(position);
}

function jumpTo(step) {
  leads = [];
  player.pauseAt(step);
}

// After the last solution comes the first again. One that lies past the cut of a replay is shown at its end.
function nextSolution() {
  const ofLane = (timeline, i) => (timeline.solutionsAt.length || !data.lanes[i].solution ? solutionSteps(timeline) : [lastStep(timeline)]);
  const steps = timelines.flatMap(ofLane).sort((a, b) => a - b);
  if (steps.length) jumpTo(steps.find((step) => step > position) ?? steps[0]);
}

// A row of marks for each search. Solutions that are too close together to be told apart share a mark.
function markSolutions() {
  const ROW = 7, PLACES = 400, steps = Math.max(1, length());
  byId("marks").replaceChildren();
  byId("marks").setAttribute("height", ROW * timelines.length);
  timelines.forEach((timeline, row) => {
    const marks = new Map(solutionSteps(timeline).reverse().map((step) => [Math.round((PLACES * step) / steps), step]));
    for (const [place, step] of marks) {
      const x = `${(100 * place) / PLACES}%`;
      const mark = draw(byId("marks"), "line", { x1: x, x2: x, y1: ROW * row, y2: ROW * (row + 1) - 1 });
      draw(mark, "title", {}, `A solution of ${data.lanes[row].name}`);
      mark.onclick = () => jumpTo(step);
    }
  });
}

const keys = { s: nextSolution, r: () => byId("rejects").click() };
byId("solution").onclick = nextSolution;
byId("solution").disabled = !timelines.some((timeline, i) => timeline.solutionsAt.length || data.lanes[i].solution);
byId("rejects").onchange = switchRejects;
byId("scrub").addEventListener("input", () => (leads = []));
byId("verdict").hidden = timelines.length < 2;
markSolutions();
// A long replay starts faster than usual, so that it ends within MOST_SECONDS.
const speed = SPEEDS.find((each) => each >= USUAL_SPEED && each * MOST_SECONDS >= length()) ?? SPEEDS.at(-1);
const player = startPlayer({ length, show, speeds: SPEEDS, speed, keys });
