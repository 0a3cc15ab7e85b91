// The Share tab: the puzzle as a link for another program, or as text.
import { byId, messageOf, onSubmit, say } from "../backtrack.web/dom.js";
import { ask } from "../backtrack.web/server.js";

// What was made is no longer true once the puzzle or a choice changes.
export function forgetShared() {
  byId("shared").hidden = true;
}

export function setUpShare(source) {
  const form = byId("share"), text = byId("shared-text");
  form.oninput = forgetShared;

  onSubmit(form, async (values, message) => {
    forgetShared();
    const made = await ask("share", { ...source(), ...values }, { message, doing: "Converting" });
    if (!made) return;
    if (made.warning) say(message, made.warning, "warning");
    text.value = made.text;
    Object.assign(byId("open-shared"), { hidden: !made.link, href: made.link ?? "" });
    byId("shared").hidden = false;
    text.select();
    byId("shared").scrollIntoView({ block: "nearest" });
  });

  // Browsers give a page the clipboard only on this computer or over HTTPS. Elsewhere the text is copied by hand.
  byId("copy-shared").hidden = !navigator.clipboard;
  byId("copy-shared").onclick = () =>
    navigator.clipboard.writeText(text.value).then(
      () => say(messageOf(form), "Copied.", "good"),
      () => say(messageOf(form), "The browser did not allow that. Select the text, and copy it.", "error"),
    );
}
