// Steps through the layers of a proof that ProofInfer wrote, and says what the kernel made of it.
import { byId } from "./dom.js";

const KERNEL = {
  rejected: "Kernel: rejected",
  unchecked: "Kernel: cannot check",
  model: "Kernel: accepted",
  "model and engine": "Kernel: accepted, with the engine's evidence for “not”",
  engine: "This chain proves nothing. The kernel checked the engine's refutation, below.",
};
let layers = [];
let layer = 0;

export function showLayers(reply) {
  layers = reply?.layers ?? [];
  byId("stepper").hidden = !layers.length;
  if (!layers.length) return;
  const standing = reply.proved_by ?? reply.status;
  Object.assign(byId("kernel"), { textContent: KERNEL[standing], className: standing.startsWith("model") ? "accepted" : standing });
  showLayer(0);
}

function showLayer(number) {
  const last = layers.length - 1;
  layer = Math.min(Math.max(number, 0), last);
  byId("layer-name").textContent = `ProofInfer, layer ${layer + 1} of ${last + 1}`;
  byId("layer").innerHTML = layers[layer];
  byId("layer").querySelectorAll(`${"ul ".repeat(layer + 1)}.step`).forEach((step) => step.classList.add("new"));
  byId("earlier").ariaDisabled = String(layer === 0);
  byId("later").ariaDisabled = String(layer === last);
}

byId("earlier").onclick = () => showLayer(layer - 1);
byId("later").onclick = () => showLayer(layer + 1);
