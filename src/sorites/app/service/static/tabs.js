// The tabs of results. One is worked out again only when it is in view, and the draft has changed since it last was.
import { byId } from "./dom.js";
import { on } from "./work.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const refreshers = new Map();
const behind = new Set();
let current = "ask";

export const whenShown = (name, refresh) => refreshers.set(name, refresh);

export const markBehind = (...names) => names.forEach((name) => behind.add(name));

function catchUp() {
  if (behind.delete(current)) refreshers.get(current)?.();
}

export function showTab(name) {
  current = name;
  for (const tab of tabs) {
    const isShown = tab.id === `${name}-tab`;
    Object.assign(tab, { ariaSelected: String(isShown), tabIndex: isShown ? 0 : -1 });
    byId(tab.getAttribute("aria-controls")).hidden = !isShown;
  }
  catchUp();
}

tabs.forEach((tab, place) => {
  tab.onclick = () => showTab(tab.getAttribute("aria-controls"));
  tab.onkeydown = (event) => {
    const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    tabs.at(next % tabs.length).focus();
    tabs.at(next % tabs.length).click();
  };
});
on("settled", () => {
  markBehind(...refreshers.keys());
  catchUp();
});
