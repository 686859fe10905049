// The decisions about the rows of the spreadsheets, as a table in which each opens its proof.
import { channel } from "./api.js";
import { isDecimal, total, written } from "./decimals.js";
import { button, byId, element, setStale } from "./dom.js";
import { offerDownloads } from "./downloads.js";
import { grid } from "./grid.js";
import { showFailure, showWarnings } from "./messages.js";
import { showAnswer } from "./proofs.js";
import { markBehind, whenShown } from "./tabs.js";
import { change, claims, isLarge, on, request, tablesInUse, work } from "./work.js";

const WARNED = "with a warning";
const deciding = channel("api/decide");
const proving = channel("page/row");
let opener = null; // the button of the decision whose proof is open
let hasTrouble = false;
let isWanted = true; // A large table is decided when it is added or asked for, and not at each pause in the typing.

const fields = () => ({ ...request(), claims: claims() });

const standing = ({ answer, value }) => (value ? "a figure" : (answer ?? "refused"));

const textOf = (decision) => (decision ? (decision.value?.text ?? standing(decision)) : "");

function outdate() {
  [deciding, proving].forEach((one) => one.outdate());
  closeProof();
  setStale(byId("decided"), true);
  byId("progress").textContent = "";
}

async function decide() {
  outdate();
  byId("deciding").hidden = !tablesInUse().length;
  if (!tablesInUse().length) return show(null);
  byId("progress").textContent = isWanted || !isLarge() ? "Deciding…" : "These are out of date. Press Decide when you are ready.";
  if (!isWanted && isLarge()) return;
  const reply = await deciding.send({ ...fields(), reasons: false });
  if (!reply) return;
  isWanted = Boolean(reply.error);
  show(reply);
}

function show(reply) {
  byId("progress").textContent = "";
  setStale(byId("decided"), false);
  showFailure(byId("decide-failure"), reply);
  showOnce();
  byId("decided").hidden = !reply?.decisions;
  if (!reply?.decisions) return byId("decisions").replaceChildren();
  const rows = new Map();
  for (const decision of reply.decisions) {
    if (!rows.has(decision.source)) rows.set(decision.source, { name: decision.name, source: decision.source, results: new Map() });
    rows.get(decision.source).results.set(decision.question, decision);
  }
  const questions = new Set(reply.decisions.map(({ question }) => question));
  const naming = { title: "Name", text: ({ name }) => name, cell: nameCell };
  byId("decisions").replaceChildren(grid("Decisions", [naming, ...Array.from(questions, resultColumn)], [...rows.values()]));
  showWarnings(byId("decide-warnings"), reply.rulebook_warnings);
}

// A table that cannot be matched is reported above its columns, and need not be again.
function showOnce() {
  byId("decide-failure").hidden = hasTrouble;
}

// With one spreadsheet, the row's number says enough.
export function nameCell({ name, source }) {
  return element("div", {}, name, " ", element("small", {}, tablesInUse().length > 1 ? source : source.split(", ").at(-1)));
}

function resultColumn(question) {
  const resultOf = (row) => row.results.get(question);
  return {
    title: question,
    text: (row) => textOf(resultOf(row)),
    amount(row) {
      const amount = resultOf(row)?.value?.amount;
      return amount === undefined ? undefined : isDecimal(amount) ? Number(amount) : Date.parse(amount) || undefined;
    },
    groups: (row) => (resultOf(row) ? [standing(resultOf(row)), ...(resultOf(row).warnings.length ? [WARNED] : [])] : []),
    cell: (row) => (resultOf(row) ? resultCell(resultOf(row)) : ""),
    footer: (rows) => tally(rows.map(resultOf).filter(Boolean)),
  };
}

function resultCell(decision) {
  const isWarned = decision.warnings.length > 0;
  const className = `result ${isWarned ? "unknown" : decision.value ? "" : standing(decision)}`;
  const ariaLabel = `${textOf(decision)}${isWarned ? `, ${WARNED}` : ""}: show the proof for ${decision.name}, ${decision.question}`;
  const made = button(textOf(decision) + (isWarned ? " ⚠" : ""), () => openProof(decision, made), { className, ariaLabel });
  return made;
}

// Returns a total for each unit, and a count for each answer that is no figure.
function tally(decisions) {
  const amounts = decisions.map(({ value }) => value).filter((value) => value && isDecimal(value.amount));
  const totals = Array.from(Map.groupBy(amounts, ({ unit }) => unit), ([unit, values]) => {
    return `Total ${written(total(values.map(({ amount }) => amount)), unit)}`;
  });
  const groups = Map.groupBy(decisions.filter(({ value }) => !value), standing);
  const warned = decisions.filter(({ warnings }) => warnings.length);
  if (warned.length) groups.set(WARNED, warned);
  return [...totals, ...Array.from(groups, ([group, members]) => `${members.length.toLocaleString("en")} ${group}`)];
}

async function openProof({ source, question }, from) {
  opener = from;
  byId("sheets-list").hidden = true;
  byId("row-proof").hidden = false;
  byId("row-failure").replaceChildren();
  byId("row-answer").replaceChildren(element("p", { className: "hint" }, `Proving ${source}…`));
  byId("close-proof").focus();
  const reply = await proving.send({ ...fields(), source, question });
  if (!reply) return;
  showFailure(byId("row-failure"), reply);
  showAnswer(byId("row-answer"), reply);
}

function closeProof() {
  byId("sheets-list").hidden = false;
  byId("row-proof").hidden = true;
}

byId("close-proof").onclick = () => {
  proving.outdate();
  closeProof();
  opener.focus();
};
byId("row-proof").onkeydown = ({ key }) => key === "Escape" && byId("close-proof").click();
byId("claims").oninput = ({ target }) => {
  change({ claims: target.value });
  outdate();
  markBehind("sheets", "compare");
};
byId("deciding").onsubmit = (event) => {
  event.preventDefault();
  isWanted = true;
  decide();
};
offerDownloads(byId("decided"), "api/decide", () => ({ ...fields(), wide: byId("wide").checked }), "decisions", byId("decide-failure"));
on("read", (report) => {
  hasTrouble = Boolean(report.table_trouble);
  showOnce();
});
on("tables", () => (isWanted = true));
on("opened", () => {
  byId("claims").value = work.draft.claims;
  isWanted = true;
  show(null);
});
on("outdated", outdate);
whenShown("sheets", decide);
