// The draft that is being worked on, with its spreadsheets. The parts of the page follow it by these events:
// "opened" for another draft, "outdated" as soon as its rules or tables change, and "settled" once they stop changing.
import * as drafts from "./drafts.js";
import { EXAMPLES } from "./examples.js";
import * as tableStore from "./table-store.js";

const PAUSE = 450; // milliseconds after typing
const LARGE = 300_000; // characters of tables, past which the slow work waits to be asked for
const events = new EventTarget();
const otherTabs = new BroadcastChannel("sorites.tables");
const unsaved = new Set();
let timer;
let opening = 0;

// Each table has a `name`, its `text` or its `base64`, and the user's choices of `columns` and `key`.
export const work = { name: "", draft: drafts.original(""), tables: [] };

export const on = (name, listener) => events.addEventListener(name, ({ detail }) => listener(detail));

export const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

export async function open(name, draft = drafts.load(name), saving = true) {
  const number = ++opening;
  const tables = (await tableStore.load(name)) ?? structuredClone(drafts.isExample(name) ? (EXAMPLES[name].tables ?? []) : []);
  if (number !== opening) return;
  Object.assign(work, { name, draft, tables });
  if (saving) change({});
  emit("opened");
  revise({}, 0, false);
}

function noteSaved(part, isSaved) {
  unsaved[isSaved ? "delete" : "add"](part);
  onbeforeunload = unsaved.size ? (event) => event.preventDefault() : null;
}

// For what only one part of the page depends on, such as the question.
export function change(fields) {
  Object.assign(work.draft, fields);
  const part = `draft ${work.name}`;
  const isSaved = drafts.save(work.name, work.draft);
  if (!isSaved && !unsaved.has(part)) emit("unsaved", work.name);
  noteSaved(part, isSaved);
  emit("changed");
}

// For what every answer depends on.
export function revise(fields, pause = PAUSE, saving = true) {
  if (saving) change(fields);
  emit("outdated");
  clearTimeout(timer);
  if (pause) timer = setTimeout(emit, pause, "settled");
  else emit("settled");
}

export async function setTables(tables) {
  const { name } = work;
  work.tables = tables;
  noteSaved(`tables ${name}`, false);
  emit("tables");
  revise({}, 0);
  const isSaved = await tableStore.save(name, tables);
  noteSaved(`tables ${name}`, isSaved);
  if (isSaved) otherTabs.postMessage(name);
  else emit("unsaved", name);
}

export const takesTables = () => work.draft.reader !== "document" && work.draft.world !== "classical";

export const tablesInUse = () => (takesTables() ? work.tables : []);

export const isLarge = () => tablesInUse().reduce((size, one) => size + (one.text ?? one.base64).length, 0) > LARGE;

// The fields that every request has.
export function request(tables = tablesInUse()) {
  const { rulebook, world, reader, today } = work.draft;
  return {
    rulebook,
    world,
    ...(reader === "document" && { reader }),
    today: (world !== "classical" && today) || null,
    files: tables.map(({ name, text, base64 }) => ({ name, text, base64 })),
    columns: Object.fromEntries(tables.flatMap(({ columns = [] }) => columns)),
    key: [...new Set(tables.map(({ key }) => key).filter(Boolean))],
  };
}

export const claims = () => work.draft.claims.split(";").map((claim) => claim.trim()).filter(Boolean);

// Another tab has changed this draft, and the next save from here would undo that.
addEventListener("storage", ({ key }) => key === drafts.keyOf(work.name) && open(work.name, undefined, false));
otherTabs.onmessage = ({ data }) => data === work.name && open(work.name, undefined, false);
