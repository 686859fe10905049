// Shows the server's messages. They are written for the command, so its options are put as the page's controls.
import { asSentence, button, byId, element } from "./dom.js";

const PAGE_WORDS = [
  [/rename it, or say what it means with --column 'HEADER=WORDING'/, "choose what it says under “Columns”"],
  [/leave it out with --column '.*='/, "choose “Leave it out”"],
  [/, as with --column '.*'/, " under “Columns”"],
  [/ with --key COLUMN or --key row/, " under “Columns”"],
  [/use --key row/, "the row's number"],
  [/--(column|key) names/, "A choice under “Columns” names"],
  [/with --facts/, "on the Spreadsheets tab"],
  [/with --today/, "under “Today”"],
  [/^--today|(?<=\()--today/, "Today"],
  [/with --assume/, "in the rulebook"],
  [/\(see --world classical\)/, "(read it as “Classical logic”)"],
  [/`sorites read --reader document` shows why/, "each sentence's status shows why"],
  [/, which --json lists/, ""],
  [/; the command has no such limit/, ""],
];

export const inPageWords = (text) => PAGE_WORDS.reduce((done, [old, now]) => done.replace(old, now), text);

export function refusalParts({ line, origin, reason, rewrite, edits }) {
  const place = line ? `${origin || "line"} ${line}` : "question";
  const advice = edits?.length && !origin ? "Choose it, to have it rewritten." : `Try: ${inPageWords(rewrite)}`;
  return [element("strong", {}, `${place}: `), reason, element("small", {}, advice)];
}

// Says in `box` why a reply has no result. With no failure, the box is emptied.
export function showFailure(box, reply) {
  if (!reply?.error) return box.replaceChildren();
  const elsewhere = reply.refusals.filter(({ line, origin }) => origin || !line);
  const parts = elsewhere.slice(0, 20).map((one) => element("p", { className: "refusal" }, ...refusalParts(one)));
  if (!reply.refusals.length) parts.push(element("p", {}, asSentence(inPageWords(reply.detail))));
  else if (!parts.length) {
    const link = element("a", { href: "#rulebook" }, "the underlined sentences");
    link.dataset.line = reply.refusals[0].line;
    parts.push(element("p", {}, "No answer, until ", link, " are rewritten."));
  }
  box.replaceChildren(...parts);
}

export const failure = (detail) => ({ error: "other", detail, refusals: [] });

export function showWarnings(list, warnings) {
  list.replaceChildren(...warnings.map((warning) => element("li", {}, inPageWords(warning))));
}

// A message about the page as a whole, such as that a file could not be opened. It stays until it is dismissed.
export function notify(...texts) {
  const dismiss = button("×", () => notify(), { ariaLabel: "Dismiss" });
  const lines = texts.map((text) => element("p", {}, asSentence(inPageWords(text))));
  byId("notice").replaceChildren(...(texts.length ? [element("div", {}, ...lines), dismiss] : []));
}
