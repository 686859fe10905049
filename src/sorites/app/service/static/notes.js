// Has the rulebook read after each change, and shows what came of it: faults, readings, and ways to mend a sentence.
import { channel } from "./api.js";
import { asSentence, button, byId, counted, element } from "./dom.js";
import * as editor from "./editor.js";
import { inPageWords, refusalParts } from "./messages.js";
import { emit, isLarge, on, request, work } from "./work.js";

const LISTED = 100;
const STATUSES = ["read", "read with quoted conditions", "background", "unread"];
const reading = channel("page/read");
const card = byId("mend");
let isProvisional = false;

async function read() {
  if (!work.draft.rulebook.trim()) return show({ refusals: [] });
  if (isLarge()) {
    // The sentences need not wait for a large table, though without it some conditions seem never to be met.
    const early = await reading.send(request([]));
    if (!early) return;
    show({ ...early, findings: early.findings?.filter(({ kind }) => kind !== "unmet") });
  }
  const report = await reading.send(request());
  if (!report) return;
  show(report);
  emit("read", report);
}

function show(report) {
  const { refusals, findings = [], warnings = [] } = report;
  const own = refusals.filter(({ origin }) => !origin);
  const sentences = editor.mark(report.sentences ?? []);
  const refused = sentences.filter((one) => one.refused);
  refused.forEach((one, index) => (one.refusal = own[index]));
  isProvisional = refusals.length > 0;
  byId("summary").textContent = report.error ? `Not read: ${inPageWords(report.detail)}.` : summary(sentences, refused);
  byId("summary").className = refused.length || report.error ? "refused" : "";
  byId("as-document").hidden = refused.length < Math.max(2, sentences.length / 4) || work.draft.world === "classical";
  const problems = [
    ...refused.map((one) => problem("refusal", one, refusalParts(one.refusal))),
    ...refusals.filter(({ origin }) => origin).map((one) => problem("refusal", null, refusalParts(one))),
    ...findings.map(finding),
    ...warnings.map((warning) => warning.split(/(?<=^[^:]*): /)).map(([source, message]) => finding({ sources: [source], message })),
    ...sentences.filter(({ status }) => status).map(statusLine),
  ];
  const more = problems.length > LISTED ? [element("li", {}, `And ${problems.length - LISTED} more, which are marked in the text.`)] : [];
  byId("problems").replaceChildren(...problems.slice(0, LISTED), ...more);
  showReading(editor.atCaret());
}

function summary(sentences, refused) {
  const count = counted(sentences.length, "sentence");
  if (work.draft.reader !== "document") return refused.length ? `${refused.length} of ${count} refused.` : `${count} read.`;
  const tally = STATUSES.map((status) => `${sentences.filter((one) => one.status === status).length} ${status}`);
  return `${count}: ${tally.join(", ")}. This reader can misread, so check each.`;
}

function problem(className, sentence, parts) {
  const onclick = () => editor.visit(sentence);
  return element("li", {}, element("button", { type: "button", className, onclick }, ...parts));
}

function finding({ sources, kind, message = "", advice, edit }) {
  const parts = [element("strong", {}, `${sources.join(" and ") || kind}: `), inPageWords(message)];
  const item = problem("finding", editor.sentenceAt(sources[0]), advice ? [...parts, element("small", {}, advice)] : parts);
  if (edit) item.append(mending(editor.sentenceAt(edit.place), edit));
  return item;
}

function statusLine(sentence) {
  const kind = sentence.status === "unread" ? "finding" : "status";
  return problem(kind, sentence, [element("strong", {}, `line ${sentence.line}: `), sentence.status, element("small", {}, sentence.text)]);
}

function mending(sentence, { text, change }) {
  const parts = [element("span", {}, "Change to: "), text, ...(change ? [element("small", {}, asSentence(change))] : [])];
  return element("button", { type: "button", className: "edit", onclick: () => editor.replace(sentence, text) }, ...parts);
}

function showReading(sentence) {
  const parts = [];
  if (sentence?.rules.length && !sentence.refused) {
    const title = `Line ${sentence.line} is read${isProvisional ? ", for now," : ""} as`;
    parts.push(element("small", {}, title), ...sentence.rules.slice(0, LISTED).map((rule) => element("p", {}, rule)));
    parts.push(...(sentence.notes ?? []).map((note) => element("small", {}, asSentence(note))));
  }
  byId("reading").replaceChildren(...parts);
}

// The card stands just under a sentence that is not read. It does not open while the user types.
function showCard(sentence) {
  const reason = sentence?.refusal?.reason ?? (sentence?.status === "unread" ? sentence.notes[0] : null);
  const underlined = reason && editor.lastMarkOf(sentence);
  card.hidden = !underlined;
  if (!underlined) return;
  const { edits = [], rewrite = "It plays no part in any answer, unless you reword it." } = sentence.refusal ?? {};
  const ways = edits.length ? edits.map((edit) => mending(sentence, edit)) : [element("p", {}, inPageWords(rewrite))];
  const guide = button("Guide to the English", () => byId("guide").showModal(), { className: "link" });
  card.replaceChildren(element("p", { className: "reason" }, asSentence(reason)), ...ways, guide);
  card.style.top = `${underlined.getBoundingClientRect().bottom - byId("backdrop").getBoundingClientRect().top + 8}px`;
  editor.reveal(card);
}

card.parentElement.onkeydown = ({ key }) => {
  if (key !== "Escape") return;
  byId("rulebook").focus({ preventScroll: true });
  showCard(null);
};
on("pointed", ({ sentence, isVisited }) => {
  showReading(sentence);
  showCard(isVisited ? sentence : null);
});
on("outdated", () => {
  reading.outdate();
  // These hold places in the text as it was.
  byId("problems").querySelectorAll(".edit").forEach((edit) => edit.remove());
});
on("settled", read);
