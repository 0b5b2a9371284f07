// Starts the page: one conversation, or an overview from which each opens.

const overview = document.getElementById("overview");
const holder = document.getElementById("conversation");

function startConversation(page) {
  const root = holder.querySelector("main");
  const turns = readTurns(root);
  drawLazily(page, root, turns);
  setUpEditor(page, root, turns, setUpCorrections(page, root, turns));
  setUpFilters(page, root, turns);
}

function followAddress() {
  const key = location.hash.match(/^#(c\d+)/)?.[1];
  const template = key && document.getElementById(`page-${key}`);
  if (template ? document.getElementById(key) : !overview.hidden) return;
  overview.hidden = Boolean(template);
  holder.replaceChildren(template ? template.content.cloneNode(true) : "");
  if (template) startConversation(data[key]);
  scrollTo(0, 0);
  const heading = (template ? holder : overview).querySelector("h1");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  const keyOf = (row) => {
    const cell = row.cells[heading.cellIndex];
    return cell.dataset.value ? Number(cell.dataset.value) : cell.textContent;
  };
  const keyed = [...body.rows].map((row) => [keyOf(row), row]);
  // Missing values come last in either direction.
  keyed.sort(([a], [b]) => (a === "") - (b === "") || sign * ((a > b) - (a < b)));
  body.append(...keyed.map(([, row]) => row));
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
}

if (overview) {
  overview.querySelectorAll(".sortable th").forEach((heading) => heading.addEventListener("click", () => sortBy(heading)));
  addEventListener("hashchange", followAddress);
  followAddress();
} else {
  startConversation(data.c1);
}
addEventListener("beforeprint", () => holder.querySelector("main")?.dispatchEvent(new Event("draw-all")));
document.body.dataset.ready = "";
