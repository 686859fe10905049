// Shows how each column of the spreadsheets was matched to the rules, and lets the user correct it.
import { button, byId, counted, element, option } from "./dom.js";
import { failure, showFailure, showWarnings } from "./messages.js";
import { on, setTables, takesTables, work } from "./work.js";

const AUTOMATIC = "\0";
const ROW = "row";
const FIXED = [["name", "The row's name"], ["category", "What kind the row is"], ["", "Leave it out"]];
const isOpen = new Map(); // by the label of a table, as the user left it
let matched = [];
let hasTrouble = false;

const tablesOf = (file) => matched.filter((table) => table.file === file.name.replace(/\.gz$/i, ""));

const headersOf = (file) => tablesOf(file).flatMap(({ columns }) => columns.map(({ header }) => header));

function edit(file, fields) {
  setTables(work.tables.map((one) => (one.name === file.name ? { ...one, ...fields } : one)));
}

// The server takes one meaning for a header, in whichever file it stands, so each of them shows the choice.
function choose(header, meaning) {
  const withChoice = (file) => {
    const others = (file.columns ?? []).filter(([one]) => one !== header);
    const isChosen = meaning !== AUTOMATIC && headersOf(file).includes(header);
    return { ...file, columns: isChosen ? [...others, [header, meaning]] : others };
  };
  setTables(work.tables.map(withChoice));
}

// A new version of a file may lack a column that the user made a choice about.
function goneChoices(file) {
  if (!tablesOf(file).length) return [];
  const isGone = (header) => !headersOf(file).includes(header);
  const forget = (header, action) => element("p", { className: "hint" }, `It no longer has the column ${header}. `, button(`Forget ${header}`, action));
  const columns = (file.columns ?? []).map(([header]) => header).filter(isGone);
  const isKeyGone = file.key && file.key !== ROW && isGone(file.key);
  return [
    ...columns.map((header) => forget(header, () => edit(file, { columns: file.columns.filter(([one]) => one !== header) }))),
    ...(isKeyGone ? [forget(file.key, () => edit(file, { key: "" }))] : []),
  ];
}

function standing({ says, names }) {
  if (names) return "The row's name";
  return says.join("; ") || "Not used";
}

function columnRow(file, table, column) {
  const chosen = new Map(work.tables.flatMap(({ columns = [] }) => columns));
  const isShared = matched.some((other) => other !== table && other.columns.some(({ header }) => header === column.header));
  const { header, cells } = column;
  const onchange = ({ target }) => choose(header, target.value);
  const choices = new Map([...table.wordings.map((wording) => [wording, wording]), ...FIXED]);
  if (chosen.has(header) && !choices.has(chosen.get(header))) choices.set(chosen.get(header), chosen.get(header));
  const automatic = option(AUTOMATIC, chosen.has(header) ? "Match it by its header" : `${standing(column)} (by its header)`);
  const properties = { ariaLabel: `What the column ${header} of ${table.label} says`, onchange };
  const select = element("select", properties, automatic, ...Array.from(choices, (choice) => option(...choice)));
  select.value = chosen.get(header) ?? AUTOMATIC;
  select.classList.toggle("unused", !column.names && !column.says.length);
  const notes = [cells.join(" · "), ...(isShared ? ["A choice here holds for this header in every table."] : [])];
  return element("li", {}, element("div", {}, header, ...notes.map((note) => element("small", {}, note))), select);
}

function keyRow(file, table) {
  const numbered = table === matched[0] ? [option(ROW, "Its number: each is its own")] : []; // The others join the first.
  const choices = [option("", "Its name"), ...numbered, ...table.columns.map(({ header }) => option(header))];
  const onchange = ({ target }) => edit(file, { key: target.value });
  const select = element("select", { ariaLabel: `What identifies a row of ${table.label}`, onchange }, ...choices);
  select.value = file.key ?? "";
  return element("li", {}, element("div", {}, element("em", {}, "What identifies a row")), select);
}

function tableParts(file, table) {
  const used = table.columns.filter(({ says, names }) => names || says.length).length;
  const rows = counted(table.rows, "row") + (table.noun && `, each one ${table.noun}`);
  const title = `Columns${table.label === file.name ? "" : ` of ${table.label}`}: ${used} of ${table.columns.length} used · ${rows}`;
  const notes = element("ul", { className: "warnings" });
  showWarnings(notes, table.notes);
  const list = element("ul", { className: "columns" }, ...table.columns.map((column) => columnRow(file, table, column)), keyRow(file, table));
  const details = element("details", { open: hasTrouble || Boolean(isOpen.get(table.label)) }, element("summary", {}, title), list, notes);
  isOpen.set(table.label, details.open);
  details.ontoggle = () => isOpen.set(table.label, details.open);
  return details;
}

function fileCard(file) {
  const remove = () => {
    setTables(work.tables.filter((one) => one.name !== file.name));
    byId("add-tables").focus();
  };
  const title = element("div", { className: "row" }, element("h3", {}, file.name), button("Remove", remove, { ariaLabel: `Remove ${file.name}` }));
  return element("li", {}, title, ...goneChoices(file), ...tablesOf(file).map((table) => tableParts(file, table)));
}

function show() {
  const focused = byId("files").contains(document.activeElement) && document.activeElement.ariaLabel;
  byId("files").replaceChildren(...work.tables.map(fileCard));
  if (focused) [...byId("files").querySelectorAll("[aria-label]")].find((one) => one.ariaLabel === focused)?.focus();
  byId("adding").classList.toggle("first", !work.tables.length);
  const isIdle = work.tables.length && !takesTables();
  showFailure(byId("tables-failure"), isIdle && failure("spreadsheets need strict rules, in the closed or the open world"));
}

on("read", (report) => {
  [matched, hasTrouble] = [report.tables ?? matched, Boolean(report.table_trouble)];
  show();
  if (hasTrouble) showFailure(byId("tables-failure"), failure(report.table_trouble));
});
on("tables", show);
on("opened", () => {
  [matched, hasTrouble] = [[], false];
  show();
});
