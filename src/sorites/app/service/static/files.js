// Opens, drops, pastes and saves files. A rulebook opens as a draft of its own, so it takes the place of nothing.
import { megabytes, post } from "./api.js";
import { addExpected } from "./checks.js";
import { compare, propose } from "./compare.js";
import { byId, download } from "./dom.js";
import * as drafts from "./drafts.js";
import { LIMITS } from "./limits.js";
import { failure, notify } from "./messages.js";
import { showTab } from "./tabs.js";
import { on, open, setTables, work } from "./work.js";

const LARGEST = Math.floor(((LIMITS.upload - Math.min(LIMITS.text, LIMITS.upload / 10)) * 3) / 4); // Base64 adds a third.
const MOST_TABLES = 20;

function base64Of(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.error ? null : (reader.result.split(";base64,")[1] ?? ""));
    reader.readAsDataURL(file);
  });
}

// Returns the file with what the server makes of it, or a failure that names it.
async function examined(file) {
  const { name, size } = file;
  if (size > LARGEST) return failure(`${name}: it is ${megabytes(size)}, and this server takes ${megabytes(LARGEST)} at most`);
  const base64 = await base64Of(file);
  if (base64 === null) return failure(`${name}: it cannot be read, and may be a folder`);
  const reply = await post("page/open", { name, base64 });
  if (new Blob([reply.text ?? ""]).size > LIMITS.text) {
    return failure(`${name}: its text is more than the ${megabytes(LIMITS.text)} that this server takes`);
  }
  return { ...reply, name, base64 };
}

// Tells the user of each file that cannot be opened, and returns the others.
async function examinedAll(files) {
  const { name } = work;
  notify();
  document.body.classList.add("waiting");
  const found = [];
  for (const file of [...files]) found.push(await examined(file));
  document.body.classList.remove("waiting");
  if (work.name !== name) await open(name); // The files are for the draft that was open when they were chosen.
  notify(...found.filter(({ error }) => error).map(({ detail }) => detail));
  return found.filter(({ error }) => !error);
}

function openText(name, text, reader) {
  const rulebook = text.replace(/\r\n?/g, "\n"); // as the editor holds it
  const same = drafts.ownNames().find((one) => one === name && drafts.load(one).rulebook === rulebook);
  return same ? open(same) : open(drafts.freeName(name), { ...drafts.original(""), rulebook, reader });
}

// A file with the name of an earlier one is its new version, and keeps the user's choices.
function addTables(added) {
  const tables = new Map(work.tables.map((table) => [table.name, table]));
  for (const { name, base64 } of added) tables.set(name, { ...tables.get(name), name, base64, text: undefined });
  const size = [...tables.values()].reduce((sum, { base64, text }) => sum + (base64 ?? text).length, 0);
  if (tables.size > MOST_TABLES || size * 0.75 > LARGEST + 2 * tables.size) {
    return notify(`a rulebook takes ${MOST_TABLES} spreadsheets at most, of ${megabytes(LARGEST)} in all`);
  }
  setTables([...tables.values()]);
  showTab("sheets");
}

async function take(files) {
  const found = await examinedAll(files);
  const ofKind = (...kinds) => found.filter(({ kind }) => kinds.includes(kind));
  for (const { name, text, kind } of ofKind("rulebook", "document")) {
    await openText(name, text, kind === "document" ? "document" : "grammar");
  }
  for (const { expected } of ofKind("expected")) addExpected(expected);
  if (ofKind("expected").length === found.length && found.length) showTab("checks");
  if (ofKind("table").length) addTables(ofKind("table"));
}

async function takeProposed(files) {
  const [found] = await examinedAll(files);
  if (found?.text === undefined) return found && notify(`${found.name}: it is not a rulebook`);
  propose(found.text);
  compare();
}

function pick(handle, multiple) {
  const onchange = async ({ target }) => {
    const files = [...target.files];
    target.value = ""; // so that the same file can be chosen again
    await handle(files);
  };
  Object.assign(byId("picker"), { multiple, onchange }).click();
}

function takePasted(text) {
  const names = new Set(work.tables.map(({ name }) => name));
  let number = 1;
  while (names.has(`pasted ${number}.tsv`)) number++;
  take([new File([text], `pasted ${number}.tsv`)]);
}

const holdsFiles = (event) => event.dataTransfer.types.includes("Files");

for (const id of ["open", "add-tables", "open-expected"]) byId(id).onclick = () => pick(take, true);
byId("open-proposed").onclick = () => pick(takeProposed, false);
byId("save-rulebook").onclick = () => {
  const name = /\.(md|markdown|txt)$/i.test(work.name) ? work.name : `${work.name.replace(/\.\w+$/, "")}.md`;
  download(new Blob([work.draft.rulebook], { type: "text/markdown" }), name);
};
byId("paste").onpaste = (event) => {
  event.preventDefault();
  // A spreadsheet also puts a picture of its cells on the clipboard, so the text goes first.
  const text = event.clipboardData.getData("text/plain");
  if (text.trim()) takePasted(text);
  else take(event.clipboardData.files);
};
addEventListener("dragover", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!holdsFiles(event)) return;
  event.preventDefault();
  (event.target === byId("proposed") ? takeProposed : take)(event.dataTransfer.files);
});
on("unsaved", (name) => notify(`${name}: this browser has no room to keep it, so save it as a file before you leave`));
