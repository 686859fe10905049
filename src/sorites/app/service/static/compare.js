// The Compare tab: whose decision or amount would change under a proposed version of the rulebook, and why.
import { channel } from "./api.js";
import { written } from "./decimals.js";
import { nameCell } from "./decisions.js";
import { byId, counted, element, setStale } from "./dom.js";
import { offerDownloads } from "./downloads.js";
import { grid } from "./grid.js";
import { failure, showFailure, showWarnings } from "./messages.js";
import { whenShown } from "./tabs.js";
import { change, claims, isLarge, on, request, tablesInUse, work } from "./work.js";

const comparing = channel("page/compare");
const box = byId("proposed");

const fields = () => ({ ...request(), claims: claims(), proposed: box.value });

function outdate() {
  comparing.outdate();
  setStale(byId("compared"), true);
  byId("compare-progress").textContent = "";
}

export async function compare() {
  outdate();
  if (!tablesInUse().length) return show(failure("two versions are compared on a table; add one on the Spreadsheets tab"));
  byId("compare-progress").textContent = "Comparing…";
  const reply = await comparing.send(fields());
  if (reply) show(reply);
}

function show(reply) {
  byId("compare-progress").textContent = "";
  setStale(byId("compared"), false);
  showFailure(byId("compare-failure"), reply);
  byId("compared").hidden = !reply?.changes;
  if (!reply?.changes) return;
  const edits = reply.edits.length ? reply.edits.map(editLine) : [element("li", {}, "The two versions have the same sentences.")];
  const same = reply.totals.filter(({ changed }) => !changed).map(({ question }) => question);
  const unchanged = same.length ? [element("li", {}, `No change: ${same.join("; ")}`)] : [];
  byId("totals").replaceChildren(...reply.totals.filter(({ changed }) => changed).map(totalLine), ...unchanged);
  byId("edits").replaceChildren(...edits);
  showWarnings(byId("compare-warnings"), reply.warnings);
  byId("changes").parentElement.hidden = !reply.changes.length;
  byId("changes").replaceChildren(grid("Changes", columnsFor(reply.edits), reply.changes));
}

function totalLine({ question, rows, changed, moves, sums }) {
  const details = [
    ...moves.map((move) => `${move.rows.toLocaleString("en")} from ${move.old} to ${move.new}`),
    ...sums.map((sum) => `total ${written(sum.old, sum.unit)} before, ${written(sum.new, sum.unit)} after`),
  ];
  const count = `: ${changed.toLocaleString("en")} of ${counted(rows, "row")} change`;
  return element("li", {}, element("strong", {}, question), count, element("small", {}, details.join("; ")));
}

const placeOf = (edit) => edit.new?.source ?? (edit.old ? `old ${edit.old.source}` : "the order of the sentences");

function editLine(edit) {
  const sides = [edit.old && element("del", {}, edit.old.text), edit.new && element("ins", {}, edit.new.text)];
  return element("li", {}, element("small", {}, `${placeOf(edit)} changes ${counted(edit.rows, "row")}`), ...sides.filter(Boolean));
}

function columnsFor(edits) {
  const causes = (change) => change.causes.map((index) => placeOf(edits[index]));
  return [
    { title: "Name", text: ({ name }) => name, cell: nameCell },
    { title: "Result", text: ({ question }) => question, groups: ({ question }) => [question] },
    sideColumn("Now", "old"),
    sideColumn("Proposed", "new"),
    { title: "Cause", text: (change) => causes(change).join(", "), groups: causes },
  ];
}

function sideColumn(title, side) {
  const text = ({ [side]: one }) => (one ? (one.value?.text ?? one.answer ?? "refused") : "not decided");
  return {
    title,
    text,
    amount: ({ [side]: one }) => (Number.isNaN(Number(one?.value?.amount)) ? undefined : Number(one.value.amount)),
    cell(change) {
      if (!change[side]) return text(change);
      const summary = element("summary", {}, text(change) + (change[side].warnings.length ? " ⚠" : ""));
      return element("details", {}, summary, element("small", {}, change[side].reason));
    },
  };
}

export function propose(proposed) {
  change({ proposed });
  box.value = proposed;
}

// Until the user edits it, the proposed version follows the rulebook.
function refresh() {
  outdate();
  box.value = work.draft.proposed || work.draft.rulebook;
  if (work.draft.proposed && tablesInUse().length && !isLarge()) compare();
}

box.oninput = () => {
  change({ proposed: box.value });
  outdate();
};
byId("comparing").onsubmit = (event) => {
  event.preventDefault();
  compare();
};
offerDownloads(byId("compared"), "page/compare", fields, "changes", byId("compare-failure"));
on("opened", () => show(null));
on("outdated", outdate);
whenShown("compare", refresh);
