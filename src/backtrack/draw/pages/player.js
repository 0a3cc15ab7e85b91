// The controls of every page.
const data = JSON.parse(document.getElementById("data").textContent);

// Whether the element that has the focus has its own use for a key.
function keepsKey({ target, key }) {
  if (key === " ") return target.matches("button, select, [type=checkbox]");
  const scrollsSideways = target.tabIndex === 0 && target.matches("div") && target.scrollWidth > target.clientWidth;
  return (target.matches("select") || scrollsSideways) && /^(Arrow|Home|End)/.test(key);
}

// Calls show(position) with positions from 0 to length(). Speeds are in steps a second. `keys` has an action for each of
// the page's own keys, in lower case. It returns two ways to jump: seek() leaves the player running, and pauseAt() stops it.
function startPlayer({ length, show, speeds, speed, keys = {} }) {
  let position = 0, frame = null;
  for (const each of speeds) byId("speed").add(new Option(`${each.toLocaleString("en")} / s`, each, false, each === speed));

  function seek(to) {
    position = Math.max(0, Math.min(length(), to));
    byId("scrub").max = length();
    byId("scrub").value = position;
    byId("position").textContent = `Step ${position.toLocaleString("en")} of ${length().toLocaleString("en")}`;
    show(position);
  }

  function pauseAt(to) {
    cancelAnimationFrame(frame);
    frame = null;
    byId("play").textContent = "Play";
    seek(to);
  }

  function playOrPause() {
    if (frame !== null) return pauseAt(position);
    if (position === length()) seek(0);
    byId("play").textContent = "Pause";
    let before = null, stepsToTake = 1;
    frame = requestAnimationFrame(function tick(now) {
      stepsToTake += (Math.min(now - (before ?? now), 250) / 1000) * byId("speed").value;
      before = now;
      if (stepsToTake >= 1) seek(position + Math.floor(stepsToTake));
      stepsToTake %= 1;
      if (position === length()) pauseAt(position);
      else frame = requestAnimationFrame(tick);
    });
  }

  function changeSpeed(by) {
    byId("speed").selectedIndex = Math.max(0, Math.min(speeds.length - 1, byId("speed").selectedIndex + by));
  }

  keys["+"] = keys["="] = () => changeSpeed(1);
  keys["-"] = () => changeSpeed(-1);
  keys.Home = byId("start").onclick = () => pauseAt(0);
  keys.ArrowLeft = byId("back").onclick = () => pauseAt(position - 1);
  keys[" "] = byId("play").onclick = playOrPause;
  keys.ArrowRight = byId("forward").onclick = () => pauseAt(position + 1);
  keys.End = byId("end").onclick = () => pauseAt(length());
  byId("scrub").oninput = () => pauseAt(Number(byId("scrub").value));
  document.addEventListener("keydown", (event) => {
    const action = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!action || keepsKey(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  // A clicked control gives up the focus, so that the keys still reach the player. The list of speeds keeps the focus
  // until a speed is chosen with the pointer.
  document.addEventListener("click", ({ detail, target }) => detail && !target.matches("select, option") && document.activeElement.blur());
  byId("speed").onpointerdown = () => (byId("speed").onchange = () => byId("speed").blur());
  byId("speed").onkeydown = () => (byId("speed").onchange = null);
  seek(0);
  return { seek, pauseAt };
}
