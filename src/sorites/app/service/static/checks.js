// The Checks tab: answers that the user expects, which are tried again after every change, whichever tab is in view.
import { channel } from "./api.js";
import { button, byId, download, element, setStale } from "./dom.js";
import { showFailure } from "./messages.js";
import { change, on, request, work } from "./work.js";

const HEADER = "# Sorites expected answers, version 1";
const trying = channel("page/expected");

export const expect = ({ question, given }) => addExpected([{ question, answer: given }]);

// One that has the same question as an earlier one takes its place.
export function addExpected(added) {
  const tidy = added.map(({ question, answer }) => ({ question: question.trim().replace(/\s+/g, " "), answer }));
  setExpected([...new Map([...work.draft.expected, ...tidy].map((one) => [one.question, one])).values()]);
}

function setExpected(expected) {
  change({ expected });
  run();
}

async function run() {
  const { expected } = work.draft;
  outdate();
  const reply = expected.length ? await trying.send({ ...request(), expected }) : { results: [] };
  if (!reply) return;
  const failing = reply.results?.filter(({ met }) => !met).length;
  const badge = reply.error ? "not run" : failing ? `${failing} failing` : expected.length ? `${expected.length} ok` : "";
  Object.assign(byId("checks-badge"), { textContent: badge, className: failing || reply.error ? "badge false" : "badge true" });
  showFailure(byId("checks-failure"), reply);
  byId("expected").replaceChildren(...expected.map((one, index) => row(one, reply.results?.[index])));
  byId("save-expected").hidden = !expected.length;
  setStale(byId("expected"), false);
}

function row(one, result) {
  const remove = () => {
    setExpected(work.draft.expected.filter((other) => other !== one));
    byId("expected-question").focus();
  };
  const standing = !result ? "Not run" : result.met ? "As expected" : `But it is ${result.given}`;
  const parts = [
    element("p", {}, one.question, " ", element("strong", {}, one.answer)),
    element("p", { className: result?.met ? "true" : "false" }, standing),
  ];
  return element("li", {}, element("div", {}, ...parts), button("Remove", remove, { ariaLabel: `Remove: ${one.question}` }));
}

function outdate() {
  trying.outdate();
  byId("checks-badge").className = "badge";
  setStale(byId("expected"), true);
}

byId("expecting").onsubmit = (event) => {
  event.preventDefault();
  addExpected([{ question: byId("expected-question").value, answer: byId("expected-answer").value.trim() }]);
  event.target.reset();
  byId("expected-question").focus();
};
byId("save-expected").onclick = () => {
  const lines = [HEADER, ...work.draft.expected.map(({ question, answer }) => `${question} => ${answer}`), ""];
  download(new Blob([lines.join("\n")], { type: "text/plain" }), `${work.name.replace(/\.\w+$/, "")}.expected`);
};
on("outdated", outdate);
on("settled", run);
