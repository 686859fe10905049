// The Ask tab: one question, the user's assumptions, and the answer with its proof.
import { channel } from "./api.js";
import { expect } from "./checks.js";
import { button, byId, element, setStale } from "./dom.js";
import { failure, showFailure, showWarnings } from "./messages.js";
import { showAnswer } from "./proofs.js";
import { showLayers } from "./stepper.js";
import { markBehind, whenShown } from "./tabs.js";
import { change, on, request, tablesInUse, work } from "./work.js";

const answering = channel("page/answer");

const takesModel = () => work.draft.world === "closed" && work.draft.reader !== "document" && !tablesInUse().length;

function outdate() {
  answering.outdate();
  setStale(byId("outcome"), true);
}

async function answer() {
  const { rulebook, question, neural, assume } = work.draft;
  outdate();
  showControls();
  if (!rulebook.trim() || !question.trim()) return show(null);
  const prover = neural && takesModel() ? "neural" : "exact";
  const reply = await answering.send({ ...request(), question, assume, prover });
  if (reply) show(reply);
}

function show(reply) {
  setStale(byId("outcome"), false);
  showFailure(byId("failure"), reply);
  const isPlain = reply?.answer && !work.draft.assume.length && !reply.layers.length;
  const keep = () => Object.assign(expecting, { textContent: "Saved under Checks", ariaDisabled: "true" }) && expect(reply);
  const expecting = button("Expect this answer", keep);
  showAnswer(byId("answer"), reply, ...(isPlain ? [expecting] : []));
  showLayers(reply);
  showWarnings(byId("displaced"), reply?.displaced ?? []);
  for (const set of byId("answer").querySelectorAll(".missing > .assumable")) {
    const facts = Array.from(set.querySelectorAll("li"), (fact) => fact.textContent);
    set.append(button("Assume", () => assumeOnly([...work.draft.assume, ...facts]), { ariaLabel: `Assume: ${facts.join(" ")}` }));
  }
}

// On a phone the button that was pressed is far below the verdict, so the verdict is brought into view.
async function answerInView() {
  await answer();
  if (document.activeElement === document.body) byId("outcome").focus({ preventScroll: true });
  byId("outcome").querySelector(".verdict, #failure:not(:empty)")?.scrollIntoView({ block: "nearest" });
}

function assumeOnly(assume) {
  change({ assume: [...new Set(assume)] });
  return answerInView();
}

function assumption(text) {
  const stop = () => assumeOnly(work.draft.assume.filter((one) => one !== text));
  return element("li", {}, element("small", {}, "Assuming"), text, button("×", stop, { ariaLabel: `Stop assuming: ${text}` }));
}

function showControls() {
  byId("neural").parentElement.hidden = !takesModel();
  byId("about-neural").hidden = !(work.draft.neural && takesModel());
  byId("assumptions").replaceChildren(...work.draft.assume.map(assumption));
}

// Says what is lacking, and puts the caret there. It returns whether anything is.
export function lacksInput(box, questionId) {
  const empty = ["rulebook", questionId].find((id) => !byId(id).value.trim());
  if (!empty) return false;
  showFailure(box, failure(empty === "rulebook" ? "write or open a rulebook first" : "type a question first, such as “Can Ines vote?”"));
  byId(empty).focus();
  return true;
}

// The interview asks the same question, so both boxes show it. Its replies are facts, and outlast the question.
export function setQuestion(question) {
  change({ question });
  for (const id of ["question", "interview-question"]) if (byId(id).value !== question) byId(id).value = question;
  outdate();
  markBehind("ask", "interview");
}

byId("question").oninput = ({ target }) => setQuestion(target.value);
byId("asking").onsubmit = async (event) => {
  event.preventDefault();
  await answerInView();
  lacksInput(byId("failure"), "question");
};
byId("assuming").onsubmit = (event) => {
  event.preventDefault();
  const text = byId("assumption").value.trim();
  byId("assumption").value = "";
  if (text) assumeOnly([...work.draft.assume, text]);
  else byId("assumption").focus();
};
byId("neural").onchange = ({ target }) => {
  change({ neural: target.checked });
  answer();
};
on("cited", (place) => {
  [...byId("assumptions").children].forEach((one, index) => one.classList.toggle("chosen", place === `assumption ${index + 1}:1`));
});
on("opened", () => {
  byId("question").value = byId("interview-question").value = work.draft.question;
  byId("neural").checked = work.draft.neural;
  show(null);
});
on("outdated", outdate);
whenShown("ask", answer);
