// Starts the page, and runs the controls that choose a draft and say how it is read.
import "./ask.js";
import "./columns.js";
import { byId, element, option } from "./dom.js";
import * as drafts from "./drafts.js";
import { EXAMPLES } from "./examples.js";
import "./files.js";
import "./interview.js";
import "./notes.js";
import * as tableStore from "./table-store.js";
import { showTab } from "./tabs.js";
import { on, open, revise, work } from "./work.js";

function showDrafts() {
  const group = (label, names) => element("optgroup", { label }, ...names.map((name) => option(name)));
  byId("draft").replaceChildren(group("Yours", drafts.ownNames()), group("Examples", Object.keys(EXAMPLES)));
  byId("draft").value = work.name;
}

function showSettings() {
  const { rulebook, world, reader, today } = work.draft;
  byId("world").value = reader === "document" ? reader : world;
  if (byId("today").value !== today) byId("today").value = today;
  byId("today").parentElement.hidden = world === "classical";
  byId("restore").hidden = !drafts.isExample(work.name) || drafts.original(work.name).rulebook === rulebook;
  byId("close").hidden = !drafts.isFile(work.name);
}

function readAs(choice) {
  revise(choice === "document" ? { world: "closed", reader: choice } : { world: choice, reader: "grammar" }, 0);
}

async function openChosen(name, draft) {
  await open(name, draft);
  if (drafts.isExample(name)) showTab(EXAMPLES[name].tab ?? "ask");
}

byId("draft").onchange = ({ target }) => openChosen(target.value);
byId("world").onchange = ({ target }) => readAs(target.value);
byId("today").onchange = ({ target }) => revise({ today: target.value });
byId("as-document").onclick = () => {
  readAs("document");
  byId("world").focus();
};
byId("restore").onclick = async () => {
  if (!confirm("Discard your changes to this example?")) return;
  await tableStore.save(work.name);
  openChosen(work.name, drafts.original(work.name));
};
byId("close").onclick = async () => {
  if (!confirm(`Forget “${work.name}”, with your edits and its spreadsheets? The file itself is not touched.`)) return;
  drafts.remove(work.name);
  await tableStore.save(work.name);
  open(drafts.ownNames()[0]);
};
byId("open-guide").onclick = () => byId("guide").showModal();
byId("close-guide").onclick = () => byId("guide").close();
on("opened", showDrafts);
on("opened", showSettings);
on("changed", showSettings);

openChosen(drafts.lastName());
