export const byId = (id) => document.getElementById(id);

// Strings among the children become text, never markup.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (text, onclick, properties = {}) => element("button", { type: "button", onclick, ...properties }, text);

export const option = (value, text = value) => element("option", { value }, text);

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const asSentence = (text) => text.replace(/^\p{Ll}(?![\w-]*\.\w)/u, (first) => first.toUpperCase()).replace(/[^.?!"]$/, "$&.");

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A file's name that says what is in it, such as "can-ines-vote".
export const slug = (text) => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["untitled"]).join("-").slice(0, 60);

// What is out of date is dimmed, and cannot be used.
export function setStale(part, isStale) {
  Object.assign(part, { ariaBusy: String(isStale), inert: isStale });
}
