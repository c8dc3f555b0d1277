/** The page's only script. It builds elements from `textContent` alone, and never parses markup. */
export const SCRIPT = `
const byId = (id) => document.getElementById(id);
const { tasks, cells, hidden } = JSON.parse(byId("details").textContent);
const map = byId("map");
const dialog = byId("cell");
const filters = byId("filters");
const rows = [...map.tBodies[0].rows];
const columns = [...map.tHead.rows[0].cells];
const rowTexts = rows.map((row) => row.cells[0].textContent.toLowerCase());
const fixButtons = [...document.querySelectorAll(".moves")];
const picked = byId("picked");
const MARKS = [["fact", "an expected fact"], ["misstatement", "a misstatement"],
  ["passed-over", "found, but it does not count"]];
let tabStop;
let pressed;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children.flat()) node.append(child);
  return node;
}

function segmentNode([text, className, title]) {
  if (!className) return text;
  const node = element(title ? "mark" : "span", className, text);
  if (title) node.title = title;
  return node;
}

function markCode(line) {
  return line.split(/\`([^\`]+)\`/).map((part, index) =>
    (index % 2 ? element("code", "", part) : part));
}

function exhibitNode({ title, open, segments }) {
  const node = element("details", "", element("summary", "", title),
    element("pre", "", segments.map(segmentNode)));
  const used = MARKS.filter(([name]) => segments.some((segment) => segment[1] === name));
  if (used.length > 0) node.firstChild.after(element("p", "muted legend",
    used.map(([name, meaning]) => element("span", name, meaning))));
  node.open = open;
  return node;
}

function openCell(cell) {
  byId("cell-title").textContent = tasks[cell.task];
  byId("cell-body").replaceChildren(
    element("p", "result", element("span", "pill " + cell.level, cell.result),
      element("span", "muted", cell.name)),
    element("ul", "findings", cell.findings.map((line) => element("li", "", markCode(line)))),
    element("ul", "commands", cell.commands.map((line) =>
      element("li", "", element("code", "", line)))),
    element("div", "how", hidden ? [element("p", "muted", hidden[0]),
      element("pre", "", hidden[1])] : []),
    element("div", "", cell.runs.flatMap((run) =>
      [element("h3", "", run.title), ...run.exhibits.map(exhibitNode)])),
  );
  dialog.showModal();
  dialog.scrollTop = 0;
}

// The whole map is one tab stop, so that Tab does not have to cross thousands of cells.
function setTabStop(button) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = button;
  if (button) button.tabIndex = 0;
}

function buttonIn(box) {
  const button = box.firstElementChild;
  return !box.hidden && button?.tagName === "BUTTON" && !button.disabled ? button : undefined;
}

function applyFilters() {
  const wanted = (name) => filters.querySelector("[name=" + name + "]")?.value ?? "";
  const [agent, context, cause, result] = ["agent", "context", "cause", "result"].map(wanted);
  const text = wanted("text").trim().toLowerCase();
  const isHidden = columns.map(
    ({ dataset }, index) =>
      index > 0 && ((agent !== "" && dataset.agent !== agent) ||
        (context !== "" && dataset.context !== context)),
  );
  for (const row of map.rows) {
    isHidden.forEach((hidden, index) => row.cells[index].toggleAttribute("hidden", hidden));
  }
  // The chosen fix is kept in the address, so that Back undoes it.
  const fix = fixButtons[/^#fix-(\\d+)$/.exec(location.hash)?.[1] - 1];
  const fixed = fix && new Set(fix.value.split(" "));
  picked.hidden = !fix;
  picked.firstChild.textContent = fix ? "Cells of this fix: " + fix.parentElement.querySelector(".advice").textContent : "";
  const shown = [];
  rows.forEach((row, index) => {
    const before = shown.length;
    for (const button of row.querySelectorAll("button")) {
      const { level, causes, terms, findings } = cells[button.value];
      const matches =
        (!result || result.split(" ").includes(level)) &&
        (!cause || causes.includes(cause)) &&
        (!fixed || fixed.has(button.value)) &&
        (rowTexts[index].includes(text) ||
          [terms, ...findings].join(" ").toLowerCase().includes(text));
      button.toggleAttribute("disabled", !matches);
      if (matches && !button.parentElement.hidden) shown.push(button);
    }
    row.toggleAttribute("hidden", shown.length === before);
  });
  byId("shown").textContent = shown.length === cells.length ?
    "" : "Showing " + shown.length + " of " + cells.length + " cells.";
  setTabStop(shown[0]);
}

function neighbour(box, key) {
  const across = [...box.parentElement.cells];
  const down = rows.filter((row) => !row.hidden).map((row) => row.cells[box.cellIndex]);
  const paths = {
    ArrowRight: across.slice(box.cellIndex + 1),
    ArrowLeft: across.slice(0, box.cellIndex).reverse(),
    ArrowDown: down.slice(down.indexOf(box) + 1),
    ArrowUp: down.slice(0, down.indexOf(box)).reverse(),
    Home: across,
    End: across.toReversed(),
  };
  return paths[key] && (paths[key].find(buttonIn) ?? box);
}

map.addEventListener("keydown", (event) => {
  if (event.target.tagName !== "BUTTON" || event.altKey || event.metaKey) return;
  const box = neighbour(event.target.parentElement, event.key);
  if (!box) return;
  event.preventDefault();
  buttonIn(box).focus();
});
map.addEventListener("focusin", ({ target }) => {
  if (target.tagName !== "BUTTON") return;
  setTabStop(target);
  if (!target.matches(":focus-visible")) return;
  // The browser counts a cell under a sticky heading as shown.
  const sizes = [map.tHead.offsetHeight, 0, map.tFoot.offsetHeight, columns[0].offsetWidth];
  map.parentElement.style.scrollPadding = sizes.map((size) => size + 4 + "px").join(" ");
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
});
map.addEventListener("click", ({ target }) => target.tagName === "BUTTON" &&
  openCell(cells[target.value]));
// A drag that ends on the backdrop is a click on it too.
dialog.addEventListener("pointerdown", ({ target }) => (pressed = target));
dialog.addEventListener("click", ({ target }) => {
  if (target.id === "close" || (target === dialog && pressed === dialog)) dialog.close();
});
fixButtons.forEach((button, index) => {
  button.disabled = button.value === "";
  button.addEventListener("click", () => {
    for (const field of filters.children) field.value = "";
    location.hash = "fix-" + (index + 1);
    applyFilters();
    byId("results").scrollIntoView();
    tabStop?.focus({ preventScroll: true });
  });
});
picked.lastChild.addEventListener("click", () => (location.hash = "results"));
filters.addEventListener("input", applyFilters);
addEventListener("hashchange", applyFilters);
// After Back, the browser fills the filters in again, later than this script and with no event.
addEventListener("pageshow", () => setTimeout(applyFilters));
filters.hidden = false;
applyFilters();
`;
