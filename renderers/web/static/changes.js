// @ts-check
// Outlining what a move changed in the tables and on the market, by comparing what they show with the moment before.

/** @param {(slot: string) => string} before  what a slot held then */
function markChanges(before) {
  for (const slot of ["holdings", "companies"]) {
    const template = Object.assign(document.createElement("template"), { innerHTML: before(slot) });
    const earlier = cellsOf(template.content);
    for (const [place, cell] of cellsOf(one(`[data-slot=${slot}]`))) {
      cell.classList.toggle("moved", figure(cell) !== figure(earlier.get(place)));
    }
  }
  for (const chip of all(".market .chip")) {
    const cell = chip.parentElement?.dataset.slot ?? "";
    const template = Object.assign(document.createElement("template"), { innerHTML: before(cell) });
    chip.classList.toggle("moved", ![...template.content.children].some((then) => figure(then) === figure(chip)));
  }
}

/** By the headings of their row and column, as both can change places. @param {ParentNode} root */
function cellsOf(root) {
  /** @type {Map<string, Element>} */
  const cells = new Map();
  const [head, ...rows] = root.querySelectorAll("tr:has(th)");
  for (const row of rows) {
    for (const [column, cell] of [...row.children].entries()) {
      if (column) cells.set(`${figure(row.children[0])}/${figure(head.children[column])}`, cell);
    }
  }
  return cells;
}

/** Without the marks for priority and for nothing. @param {Element | undefined} cell */
function figure(cell) {
  return (cell?.textContent ?? "").replace(/[★·]/g, "").trim();
}
