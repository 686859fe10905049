// Has the server write a table of results as a file.
import { post } from "./api.js";
import { download } from "./dom.js";
import { showFailure } from "./messages.js";
import { work } from "./work.js";

// Each button in `buttons` has its format as its value.
export function offerDownloads(buttons, path, fields, noun, failureBox) {
  for (const button of buttons.querySelectorAll("button[value]")) {
    button.onclick = async () => {
      if (button.ariaDisabled === "true") return;
      const [label, name] = [button.textContent, `${work.name.replace(/\.\w+$/, "")} ${noun}.${button.value}`];
      Object.assign(button, { ariaDisabled: "true", textContent: "Writing…" });
      const reply = await post(path, { ...fields(), format: button.value });
      Object.assign(button, { ariaDisabled: null, textContent: label });
      showFailure(failureBox, reply);
      if (reply.file) download(reply.file, name);
    };
  }
}
