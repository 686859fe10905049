// Shows an answer. Its markup comes from the server, which has escaped every text in it.
import { button, byId, download, element, slug } from "./dom.js";
import * as editor from "./editor.js";
import { inPageWords } from "./messages.js";
import { emit, on } from "./work.js";

// With no reply, the box is left empty. `actions` are further buttons.
export function showAnswer(box, reply, ...actions) {
  box.innerHTML = reply?.answer ?? "";
  if (!reply?.answer) return;
  for (const part of box.querySelectorAll(".warnings li, .step small, .why-not > li, .conditions li")) {
    for (const node of part.childNodes) if (node instanceof Text) node.data = inPageWords(node.data);
  }
  const save = () => download(new Blob([reply.document], { type: "text/html" }), `proof-${slug(reply.question)}.html`);
  box.querySelector(".verdict").after(element("div", { className: "actions" }, ...actions, button("Save as HTML", save)));
  byId("announcement").textContent = box.querySelector(".verdict p").textContent;
}

function follow(event) {
  const link = event.target.closest("a.step, a[data-line]");
  if (!link) return;
  event.preventDefault();
  editor.whenMarked(() => point(link));
}

function point(link) {
  const { place = `line ${link.dataset.line}` } = link.dataset;
  const sentence = editor.sentenceAt(place);
  if (sentence?.refused) return editor.visit(sentence);
  document.querySelector("a[aria-current]")?.removeAttribute("aria-current");
  link.ariaCurrent = "true";
  editor.choose(sentence);
  byId("cited").textContent = sentence ? `Line ${sentence.line}: ${sentence.text}` : "";
  emit("cited", place);
}

const forgetCited = () => (byId("cited").textContent = "");

byId("results").addEventListener("click", follow);
byId("rulebook").addEventListener("focus", forgetCited);
byId("cited").onclick = forgetCited;
on("outdated", forgetCited);
