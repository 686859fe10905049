// The user's own rulebook, each file that they opened, and each example as they left it. None overwrites another.
import { EXAMPLES } from "./examples.js";

const OWN = "My rulebook";
const BLANK = {
  version: 1,
  rulebook: "",
  question: "",
  world: "closed",
  neural: false,
  assume: [],
  reader: "grammar",
  today: "",
  claims: "",
  proposed: "",
  expected: [],
  replies: [],
};
const PREFIX = "sorites.draft.";
const kept = new Map(); // for a browser that stores nothing

export const keyOf = (name) => PREFIX + name;

export const isExample = (name) => Object.hasOwn(EXAMPLES, name);

export const isFile = (name) => name !== OWN && !isExample(name);

export function original(name) {
  const { tables, tab, ...fields } = isExample(name) ? EXAMPLES[name] : {};
  return structuredClone({ ...BLANK, ...fields });
}

function stored(key) {
  try {
    return JSON.parse(kept.get(key) ?? localStorage.getItem(key));
  } catch {
    return null;
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export function ownNames() {
  const keys = new Set([...storedKeys(), ...kept.keys()].filter((key) => key.startsWith(PREFIX)));
  return [OWN, ...[...keys].map((key) => key.slice(PREFIX.length)).filter(isFile).sort()];
}

// Returns `name`, or else "policy (2).md" and so on, whichever no draft has yet.
export function freeName(name) {
  const taken = new Set([...ownNames(), ...Object.keys(EXAMPLES)]);
  let free = name;
  for (let number = 2; taken.has(free); number++) free = name.replace(/(\.\w+)?$/, ` (${number})$1`);
  return free;
}

export function lastName() {
  const name = stored("sorites.current");
  return isExample(name) || ownNames().includes(name) ? name : Object.keys(EXAMPLES)[0];
}

export const load = (name) => ({ ...original(name), ...stored(keyOf(name)) });

// Says whether it will survive a reload.
export function save(name, draft) {
  const entries = [[keyOf(name), JSON.stringify(draft)], ["sorites.current", JSON.stringify(name)]];
  kept.set(...entries[0]);
  try {
    entries.forEach((entry) => localStorage.setItem(...entry));
    return kept.delete(entries[0][0]);
  } catch {
    return false;
  }
}

export function remove(name) {
  kept.delete(keyOf(name));
  if (storedKeys().includes(keyOf(name))) localStorage.removeItem(keyOf(name));
}
