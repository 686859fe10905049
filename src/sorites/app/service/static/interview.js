// The Interview tab: one question at a time, until the answer is settled. The server keeps nothing between steps.
import { channel } from "./api.js";
import { lacksInput, setQuestion } from "./ask.js";
import { byId, element, setStale } from "./dom.js";
import { failure, showFailure, showWarnings } from "./messages.js";
import { showAnswer } from "./proofs.js";
import { whenShown } from "./tabs.js";
import { change, on, request, work } from "./work.js";

const stepping = channel("page/interview");
const box = byId("reply");
let asked = null;

// The replies are kept only if the server takes them, so one that does not fit can be typed again.
async function step(replies = work.draft.replies, isFocused = false) {
  const { rulebook, question, world } = work.draft;
  outdate();
  if (world === "classical") return show(failure("an interview needs rules that run forwards; read the rulebook in another way"));
  if (!rulebook.trim() || !question.trim()) return show(null);
  const reply = await stepping.send({ ...request(), question, replies });
  if (!reply) return;
  if (reply.error && replies.length > work.draft.replies.length) {
    setStale(byId("interview-step"), false);
    showFailure(byId("interview-failure"), reply);
  } else {
    change({ replies });
    show(reply);
  }
  if (isFocused) focusNext();
}

function focusNext() {
  const next = !asked ? byId("interview-answer") : asked.kind === "yes_or_no" ? byId("asked") : box;
  next.focus();
}

function show(reply) {
  const { replies } = work.draft;
  asked = reply?.next ?? null;
  setStale(byId("interview-step"), false);
  showFailure(byId("interview-failure"), reply);
  showWarnings(byId("interview-warnings"), reply?.warnings ?? []);
  showAnswer(byId("interview-answer"), reply?.verdict);
  byId("replies").replaceChildren(...replies.map((one) => element("li", {}, one.question, " ", element("strong", {}, one.reply))));
  byId("going-back").hidden = !replies.length;
  byId("replying").hidden = !asked;
  if (!asked) return;
  byId("asked").textContent = asked.question;
  byId("why").textContent = asked.why;
  byId("why").parentElement.open = false;
  byId("yes-or-no").hidden = asked.kind !== "yes_or_no";
  byId("typed").hidden = box.disabled = asked.kind === "yes_or_no";
  Object.assign(box, { value: "", placeholder: asked.kind === "date" ? "A date, such as 5 March 2031" : "A figure" });
}

function outdate() {
  stepping.outdate();
  setStale(byId("interview-step"), true);
}

const reply = (text) => step([...work.draft.replies, { question: asked.question, reply: text }], true);

byId("interview-question").oninput = ({ target }) => {
  setQuestion(target.value);
  outdate();
};
byId("starting").onsubmit = async (event) => {
  event.preventDefault();
  await step([], true);
  lacksInput(byId("interview-failure"), "interview-question");
};
byId("replying").onsubmit = (event) => {
  event.preventDefault();
  reply(box.value.trim());
};
for (const choice of byId("replying").querySelectorAll("button[value]")) choice.onclick = () => reply(choice.value);
byId("back").onclick = () => step(work.draft.replies.slice(0, -1), true);
byId("again").onclick = () => step([], true);
on("opened", () => show(null));
on("outdated", outdate);
whenShown("interview", step);
