// Reading a photograph under Enter, and showing it beside the grid until its doubtful cells have been checked.
// The picture stays in this page's memory alone.
import { byId, counted, make, messageOf, say } from "../backtrack.web/dom.js";
import { ask, base64Of } from "../backtrack.web/server.js";

const LONGEST_SIDE = 1600, SMALL_BYTES = 1_400_000, MOST_BYTES = 6_000_000; // of what is sent
const TOO_LARGE = "This browser cannot scale that picture down, and it is over the limit of 6 MB. Save it as a JPEG, or give it to the command.";
const NOT_PROPER = "This does not have exactly one solution, so any cell may be misread, or it has another rule.";
let photo = null; // the id of its game, the cells that are still doubtful, and the server's words

export const doubtsOf = (game) => (photo?.id === game.id ? photo.doubtful : []);

// A cell is checked once a digit or a blank has been entered in it. Returns the next that is doubtful, if it was itself.
export function check(game, cell) {
  if (!doubtsOf(game).includes(cell)) return undefined;
  photo.doubtful = photo.doubtful.filter((other) => other !== cell);
  return photo.doubtful[0] ?? cell;
}

export function showPhoto(game, selected) {
  byId("photo").hidden = photo?.id !== game.id || game.view.tab !== "enter";
  if (byId("photo").hidden) return;
  const { doubtful, isProper, leftOut } = photo;
  [...byId("photo-cells").children].forEach((element, cell) => {
    element.classList.toggle("doubtful", doubtful.includes(cell));
    element.classList.toggle("selected", cell === selected);
  });
  const advice = doubtful.length ? `Check the ${counted(doubtful.length, "cell")} marked “?”: tap the right digit, or Blank.` : "Compare the grid with the picture.";
  const words = [doubtful.length && !isProper && NOT_PROPER, advice, leftOut].filter(Boolean).join(" ");
  if (byId("photo-words").textContent !== words) say(byId("photo-words"), words, doubtful.length ? "warning" : "");
}

// The page gives its current game(), select(cell), and openNew(source, tab, message), which may resolve to null.
export function setUpPhoto(page) {
  async function read(file, message) {
    const picture = await scaledDown(file);
    if (picture.size > MOST_BYTES) return say(message, TOO_LARGE, "error");
    const found = await ask("photo", { file: (await base64Of(picture)) ?? "" }, { message, doing: "Reading the picture" });
    if (!found) return;
    const view = await createImageBitmap(new Blob([Uint8Array.from(atob(found.view), (byte) => byte.charCodeAt(0))]));
    if (!(await page.openNew({ puzzle: found.puzzle }, "enter", message))) return;
    Object.assign(byId("photo-view"), { width: view.width, height: view.height }).getContext("2d").drawImage(view, 0, 0);
    photo = { ...found, id: page.game().id };
    page.select(found.doubtful[0] ?? 0);
    scrollTo(0, 0);
  }

  async function readAndReport(file) {
    const message = messageOf(byId("camera"));
    await read(file, message);
    if (message.textContent) message.scrollIntoView({ block: "nearest" });
  }

  byId("photo-cells").append(...Array.from({ length: 81 }, (_, cell) => make("div", { onclick: () => page.select(cell) })));
  byId("take-photo").onclick = () => byId("camera-file").click();
  byId("camera-file").onchange = ({ target }) => target.files[0] && readAndReport(target.files[0]).then(() => (target.value = ""));
  byId("load").addEventListener("file", (event) => {
    if (!event.detail.type.startsWith("image/") && !/\.hei[cf]$/i.test(event.detail.name)) return;
    event.preventDefault();
    readAndReport(event.detail);
  });
}

// A phone's photograph is far larger than it needs to be. A HEIC, which few browsers can decode, is sent as it is.
async function scaledDown(file) {
  const image = file.size > SMALL_BYTES && (await createImageBitmap(file).catch(() => null));
  if (!image) return file;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = make("canvas", { width: scale * image.width, height: scale * image.height });
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high", fillStyle: "white" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.85));
}
