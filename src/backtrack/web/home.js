// Offers to go on with the latest puzzle of each kind.
import { Store, addressOf } from "./store.js";

for (const anchor of document.querySelectorAll(".resume")) {
  const [latest] = new Store(anchor.pathname).games();
  if (latest) Object.assign(anchor, { hidden: false, hash: addressOf(latest), textContent: `Continue: ${latest.title}` });
}
