// A table to sort, search and page through. It draws one page at a time, so that it stays quick with many rows.
import { button, counted, element, option } from "./dom.js";

const PAGE = 50;
const byText = new Intl.Collator("en", { numeric: true }).compare;

// A column has a `title`, and gives each row's `text`. It may also give an `amount` to sort by, the `cell` to draw, the
// `groups` that a row is in for its filter, and a `footer` about the rows in view.
export function grid(caption, columns, rows) {
  const state = { search: "", filters: new Map(), sorted: null, direction: 1, page: 0 };
  let [ordered, shown] = [rows, rows];
  const body = element("tbody", {});
  const footers = columns.map(() => element("td", {}));
  const status = element("p", { role: "status" });
  const previous = button("←", () => draw(state.page - 1), { ariaLabel: "Previous page" });
  const next = button("→", () => draw(state.page + 1), { ariaLabel: "Next page" });
  const headers = columns.map((column) => element("th", { scope: "col" }, button(column.title, () => sort(column))));

  function sort(column) {
    state.direction = state.sorted === column ? -state.direction : 1;
    state.sorted = column;
    const keyed = rows.map((row) => [column.amount?.(row), column.text(row), row]);
    // Rows with no amount go last, in either direction.
    keyed.sort(([one, text], [other, otherText]) => {
      if ((one === undefined) !== (other === undefined)) return one === undefined ? 1 : -1;
      return state.direction * (one === undefined ? byText(text, otherText) : one - other);
    });
    ordered = keyed.map((entry) => entry[2]);
    headers.forEach((header, place) => {
      header.ariaSort = columns[place] !== column ? null : state.direction > 0 ? "ascending" : "descending";
    });
    filter();
  }

  function filter() {
    const wanted = [...state.filters].filter(([, group]) => group);
    const isFound = (row) => !state.search || columns.some((column) => column.text(row).toLowerCase().includes(state.search));
    shown = ordered.filter((row) => wanted.every(([column, group]) => column.groups(row).includes(group)) && isFound(row));
    footers.forEach((footer, place) => footer.replaceChildren(...(columns[place].footer?.(shown) ?? []).map((line) => element("div", {}, line))));
    draw(0);
  }

  function draw(page) {
    const last = Math.max(0, Math.ceil(shown.length / PAGE) - 1);
    state.page = Math.min(Math.max(page, 0), last);
    const inView = shown.slice(state.page * PAGE, (state.page + 1) * PAGE);
    body.replaceChildren(...inView.map((row) => element("tr", {}, ...columns.map((column, place) => cellOf(column, row, place)))));
    const count = shown.length === rows.length ? counted(rows.length, "row") : `${shown.length.toLocaleString("en")} of ${counted(rows.length, "row")}`;
    status.textContent = last ? `${count}, page ${(state.page + 1).toLocaleString("en")} of ${(last + 1).toLocaleString("en")}` : count;
    previous.hidden = next.hidden = !last;
    previous.ariaDisabled = String(state.page === 0);
    next.ariaDisabled = String(state.page === last);
    frame.scrollTop = 0;
  }

  function filterOf(column) {
    const groups = column.groups ? [...new Set(rows.flatMap(column.groups))].sort() : [];
    if (groups.length < 2) return [];
    const onchange = ({ target }) => state.filters.set(column, target.value) && filter();
    return [element("select", { ariaLabel: `Filter: ${column.title}`, onchange }, option("", "All"), ...groups.map((group) => option(group)))];
  }

  headers.forEach((header, place) => header.append(...filterOf(columns[place])));
  const oninput = ({ target }) => {
    state.search = target.value.trim().toLowerCase();
    filter();
  };
  const search = element("input", { type: "search", ariaLabel: `Search the ${caption.toLowerCase()}`, placeholder: "Search", oninput });
  const table = element(
    "table",
    {},
    element("caption", { className: "unseen" }, caption),
    element("thead", {}, element("tr", {}, ...headers)),
    body,
    element("tfoot", { hidden: !columns.some((column) => column.footer) }, element("tr", {}, ...footers)),
  );
  const frame = element("div", { className: "scroll", tabIndex: 0, role: "group", ariaLabel: caption }, table);
  filter();
  return element("div", { className: "grid" }, element("div", { className: "row" }, search, status, previous, next), frame);
}

function cellOf(column, row, place) {
  const content = column.cell?.(row) ?? column.text(row);
  return place ? element("td", {}, content) : element("th", { scope: "row" }, content);
}
