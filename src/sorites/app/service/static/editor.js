// The box in which the rulebook is typed: its line numbers, its underlines and its chosen sentence.
import { byId, element } from "./dom.js";
import { located } from "./locating.js";
import { emit, on, revise, work } from "./work.js";

const box = byId("rulebook");
const frame = box.parentElement;
const MARKS = { unread: "unread", "read with quoted conditions": "quoted", read: "taken" };
let sentences = []; // as the server read them, each with its start and end in the text
let chosen = null;
let painted = [];
let isMarked = false;
let waiting = null;

// Returns the sentences with their places in the text.
export function mark(read) {
  [sentences, chosen, isMarked] = [located(read, box.value), null, true];
  paint();
  if (waiting) queueMicrotask(waiting);
  waiting = null;
  return sentences;
}

// An answer may come before the rulebook's own reading does, and a link in it must then wait for the sentences.
export function whenMarked(action) {
  if (isMarked) action();
  else waiting = action;
}

// A place is such as "line 4:1". Failing that column, or without one, it is the first sentence that reaches that line.
export function sentenceAt(place) {
  const [, line, column] = (place?.match(/^line (\d+)(?::(\d+))?/) ?? []).map(Number);
  const onLine = sentences.filter((one) => one.line === line);
  const exact = onLine.find((one) => one.column === column) ?? onLine.find((one) => one.refused);
  return exact ?? onLine[0] ?? sentences.findLast((one) => one.line < line) ?? null;
}

export function choose(sentence) {
  chosen = sentence;
  paint();
  const first = frame.querySelector(".chosen");
  if (first) reveal(first);
  emit("pointed", { sentence });
}

// Puts the caret into a sentence, as a click on it would.
export function visit(sentence) {
  box.focus({ preventScroll: true });
  if (!sentence) return;
  box.setSelectionRange(sentence.start, sentence.start);
  choose(sentence);
  frame.scrollIntoView({ block: "nearest" });
  emit("pointed", { sentence, isVisited: true });
}

export function atCaret() {
  const caret = frame.contains(document.activeElement) ? box.selectionStart : -1;
  return sentences.findLast(({ start, end }) => start <= caret && caret <= end) ?? chosen;
}

// The browser makes the edit, so that the user can undo it.
export function replace(sentence, text) {
  box.focus({ preventScroll: true });
  box.setSelectionRange(sentence.start, sentence.end);
  document.execCommand("insertText", false, text);
}

// Returns the last piece of a sentence that is underlined.
export const lastMarkOf = (sentence) => [...frame.querySelectorAll(`[data-start="${sentence.start}"]`)].at(-1);

// Within the editor alone, since on a phone the page would jump away from the proof.
export function reveal(part) {
  const [inner, outer] = [part.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (inner.top < outer.top) frame.scrollTop += inner.top - outer.top - outer.height / 4;
  else if (inner.bottom > outer.bottom) frame.scrollTop += Math.min(inner.bottom - outer.bottom + 12, inner.top - outer.top);
}

function classOf(sentence) {
  return [sentence.refused && "refused", MARKS[sentence.status], sentence === chosen && "chosen"].filter(Boolean).join(" ");
}

// Each line as its pieces, each with its class and the start of its sentence.
function markedLines() {
  const lines = [[]];
  let done = 0;
  const add = (end, ...marks) => {
    box.value.slice(done, end).split("\n").forEach((piece, index) => {
      if (index) lines.push([]);
      if (piece) lines.at(-1).push([piece, ...marks]);
    });
    done = Math.max(done, end);
  };
  for (const one of sentences.filter(classOf)) {
    add(one.start, "");
    add(one.end, classOf(one), one.start);
  }
  add(Infinity, "");
  return lines;
}

function span([piece, className, start]) {
  const made = element("span", { className }, piece);
  if (className) made.dataset.start = start;
  return made;
}

// Only the stretch that has changed, since laying out a long rulebook again would hold up the typing.
function paint() {
  const lines = markedLines();
  const [old, keys] = [painted, (painted = lines.map((line) => JSON.stringify(line)))];
  const rows = [...byId("backdrop").children];
  let [start, kept] = [0, 0];
  while (start < old.length && old[start] === keys[start]) start++;
  while (start + kept < Math.min(old.length, keys.length) && old.at(-1 - kept) === keys.at(-1 - kept)) kept++;
  const fresh = document.createDocumentFragment();
  for (const line of lines.slice(start, lines.length - kept)) fresh.append(element("div", {}, ...line.map(span)));
  rows.slice(start, rows.length - kept).forEach((row) => row.remove());
  byId("backdrop").insertBefore(fresh, rows[rows.length - kept] ?? null);
  box.scrollTop = 0;
}

function forget() {
  waiting = null;
  mark([]);
  isMarked = false;
  emit("pointed", { sentence: null });
}

box.oninput = () => {
  forget();
  revise({ rulebook: box.value });
};
box.onclick = () => emit("pointed", { sentence: atCaret(), isVisited: true });
box.onkeyup = ({ key }) => /^(Arrow|Home|End|Page)/.test(key) && box.onclick();
on("opened", () => {
  box.value = work.draft.rulebook;
  forget();
});
