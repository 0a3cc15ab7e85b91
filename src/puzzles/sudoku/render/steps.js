// Position n shows step n on the grid as it was before that step. Stage 0 is the whole step, and later ones walk through it.
const board = byId("board"), grid = makeGrid(board, data.drawing), zoom = makeZoom(board, grid.svg, data.drawing);
const addressed = () => (/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : data.start);
let step = null, stage = 0, addressTimer = null;

// Lets a grid be larger than its element, which then scrolls, so that its pencil marks can be read.
function makeZoom(element, svg, { viewBox, stamps }) {
  const SMALLEST_PIXELS = 8, ZOOMED_PIXELS = 10;
  const markShare = stamps.marks[0][1]["font-size"] / viewBox[2];
  const pixels = () => element.offsetWidth * markShare;
  return {
    isNeeded: () => pixels() < SMALLEST_PIXELS,
    isOfUse: () => pixels() < ZOOMED_PIXELS,
    set: (on) => (svg.style.width = on ? `max(100%, ${ZOOMED_PIXELS / markShare}px)` : ""),
  };
}

// A list of shape numbers for each stage that leads to this one, and then its own list.
function shapesUpTo({ shapes, follows }) {
  const lists = [shapes];
  for (let at = follows; at !== null; at = step.stages[at].follows) lists.unshift(step.stages[at].shapes);
  return lists;
}

function showBoard() {
  const put = (numbers) => numbers.map((number) => grid.put(data.shapes[number]));
  grid.clear();
  grid.fill(...(step?.position ?? data.opening));
  if (stage) {
    put(step.tints);
    const links = shapesUpTo(step.stages[stage - 1]).map(put), latest = links.pop();
    for (const shape of links.flat()) shape.setAttribute("opacity", 0.5);
    const points = latest.filter((shape) => shape.matches(".claim, .option, .contradiction, .removed, .placed"));
    grid.reveal(board, [latest, points, points.filter((shape) => shape.matches(".removed, .placed"))]);
  } else if (step) {
    put(step.whole);
    grid.reveal(board);
  }
}

function showLegend() {
  byId("legend").replaceChildren(...(step?.legend ?? []).map(([colour, textContent]) => {
    const entry = make("li", { textContent, className: colour.split("-")[1] });
    entry.style.setProperty("--colour", data.drawing.colours[colour]);
    return entry;
  }));
  byId("arrows").hidden = !step?.stages.length;
}

// Browsers refuse to change the address many times a second, so this waits for a pause.
function showAddress(position) {
  clearTimeout(addressTimer);
  const address = new URL(`#${position}`, location.href);
  if (position !== addressed()) addressTimer = setTimeout(() => history.replaceState(null, "", address), 150);
}

// After the last stage comes the whole step again.
function walkTo(wanted) {
  const stages = step?.stages ?? [];
  stage = (wanted + stages.length + 1) % (stages.length + 1);
  byId("walk").hidden = !stages.length;
  byId("link").textContent = stage ? `${stage} of ${stages.length}. ${stages[stage - 1].text}` : "Walk through it, link by link.";
  showBoard();
}

function show(position) {
  step = data.steps[position - 1];
  byId("said").firstElementChild.textContent = step ? `${position}. ${step.title}` : "The opening candidates";
  byId("text").replaceChildren(...(step?.paragraphs ?? []).map((textContent) => make("p", { textContent })));
  byId("ending").hidden = !data.ending || (step && position < data.steps.length);
  links.forEach((link, at) => {
    link.ariaCurrent = at + 1 === position ? "step" : null;
    link.tabIndex = at + 1 === Math.max(1, position) ? 0 : -1; // The list is one stop for the Tab key.
    if (link.ariaCurrent) byId("list").scrollTop = link.offsetTop - 60;
    if (link.ariaCurrent && links.includes(document.activeElement)) link.focus({ preventScroll: true });
  });
  showLegend();
  showAddress(position);
  walkTo(0);
}

function linkTo(link, position, textContent) {
  const onclick = (event) => {
    event.preventDefault();
    seek(position);
    board.scrollIntoView({ block: "nearest" });
  };
  return Object.assign(link, { href: `#${position}`, textContent, onclick });
}

function setZoom(on) {
  zoom.set((byId("zoom").checked = on));
  byId("zooming").hidden = !on && !zoom.isOfUse();
  board.tabIndex = on ? 0 : -1;
  showBoard();
}

const links = data.steps.map(({ title }, at) => linkTo(make("a"), at + 1, title));
for (const link of links) byId("list").appendChild(make("li")).append(link);
const hardest = data.steps.reduce((best, { rating }, at) => (rating > data.steps[best].rating ? at : best), 0) + 1;
byId("list").hidden = byId("hardest").hidden = data.steps.length < 2;
linkTo(byId("hardest").firstElementChild, hardest, `${hardest}, ${data.steps[hardest - 1]?.title}`);
byId("ending").textContent = data.ending;

const keys = { h: () => seek(hardest), z: () => setZoom(!byId("zoom").checked) };
keys.n = byId("link-forward").onclick = () => walkTo(stage + 1);
keys.p = byId("link-back").onclick = () => walkTo(stage - 1);
byId("zoom").onchange = () => setZoom(byId("zoom").checked);
addEventListener("resize", () => setZoom(byId("zoom").checked));
const { pauseAt: seek } = startPlayer({ length: () => data.steps.length, show, speeds: [0.2, 0.5, 1, 3, 10], speed: 1, keys });
addEventListener("hashchange", () => seek(addressed()));
grid.pinNumbers(board);
seek(addressed());
setZoom(zoom.isNeeded());
