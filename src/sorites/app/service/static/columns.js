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

function edit(file, fields) {
  setTables(work.tables.map((one) => (one.name === file.name ? { ...one, ...fields } : one)));
}

function standing({ says, names }) {
  if (names) return "The row's name";
  return says.join("; ") || "Not used";
}

function columnRow(file, table, column) {
  const chosen = new Map(file.columns);
  const { header, cells } = column;
  const onchange = ({ target }) => {
    if (target.value === AUTOMATIC) chosen.delete(header);
    else chosen.set(header, target.value);
    edit(file, { columns: [...chosen] });
  };
  const choices = new Map([...table.wordings.map((wording) => [wording, wording]), ...FIXED]);
  if (chosen.has(header) && !choices.has(chosen.get(header))) choices.set(chosen.get(header), chosen.get(header));
  const automatic = option(AUTOMATIC, chosen.has(header) ? "Match it by its header" : `${standing(column)} (by its header)`);
  const properties = { ariaLabel: `What the column ${header} of ${table.label} says`, onchange };
  const select = element("select", properties, automatic, ...Array.from(choices, (choice) => option(...choice)));
  select.value = chosen.get(header) ?? AUTOMATIC;
  select.classList.toggle("unused", !column.names && !column.says.length);
  return element("li", {}, element("div", {}, header, element("small", {}, cells.join(" · "))), select);
}

function keyRow(file, table) {
  const choices = [option("", "Its name"), option(ROW, "Its number: each is its own"), ...table.columns.map(({ header }) => option(header))];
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
  const own = matched.filter((table) => table.file === file.name.replace(/\.gz$/i, ""));
  return element("li", {}, title, ...own.map((table) => tableParts(file, table)));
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
