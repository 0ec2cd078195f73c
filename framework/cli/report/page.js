// Without this script the page shows every step at once, and the scatter plots keep their first two rows.
'use strict';

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T[]}
 */
function all(parent, selector, kind) {
  return [...parent.querySelectorAll(selector)].flatMap(element => element instanceof kind ? [element] : []);
}

/**
 * Cells without a number come after those that have one.
 * @param {HTMLElement} a
 * @param {HTMLElement} b
 * @param {number} sign
 * @returns {number}
 */
function compareCells(a, b, sign) {
  const [x, y] = [a.dataset.number, b.dataset.number];
  if (x !== undefined && y !== undefined) return sign * (Number(x) - Number(y));
  if (x !== y) return x === undefined ? 1 : -1;
  return sign * (a.textContent || '').localeCompare(b.textContent || '');
}

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const heads = all(table, 'th', HTMLTableCellElement);
  const body = table.tBodies[0];
  heads.forEach((head, column) => head.addEventListener('click', () => {
    const sign = head.ariaSort === 'ascending' ? -1 : 1;
    for (const other of heads) other.ariaSort = null;
    head.ariaSort = sign > 0 ? 'ascending' : 'descending';
    body.append(...[...body.rows].sort((a, b) => compareCells(a.cells[column], b.cells[column], sign)));
  }));
}

/** @param {HTMLElement} steps */
function showOneStep(steps) {
  const [back, next] = all(steps, 'button', HTMLButtonElement);
  const [slider] = all(steps, 'input', HTMLInputElement);
  const figures = all(steps, 'figure', HTMLElement);
  const show = () => figures.forEach((figure, i) => { figure.hidden = i !== slider.valueAsNumber; });
  slider.addEventListener('input', show);
  back.addEventListener('click', () => { slider.stepDown(); show(); });
  next.addEventListener('click', () => { slider.stepUp(); show(); });
  show();
}

/**
 * Each option has, for each plot, how far along an axis each instance lies: 1 if it is unsolved, and no number if it
 * was not run.
 * @param {SVGSVGElement} plot
 * @param {number} number
 * @param {HTMLOptionElement[]} rows Across, and then up.
 */
function drawScatter(plot, number, rows) {
  const [across, up] = rows.map(row => (row.dataset.shares || '').split('|')[number].split(' ').map(Number));
  const [{x1, x2, y1, y2}] = all(plot, '.diagonal', SVGLineElement);
  all(plot, 'circle', SVGCircleElement).forEach((dot, i) => {
    const isMissing = Number.isNaN(across[i] + up[i]);
    dot.setAttribute('visibility', isMissing ? 'hidden' : 'visible');
    if (isMissing) return;
    dot.cx.baseVal.value = x1.baseVal.value + across[i] * (x2.baseVal.value - x1.baseVal.value);
    dot.cy.baseVal.value = y1.baseVal.value + up[i] * (y2.baseVal.value - y1.baseVal.value);
    dot.setAttribute('fill-opacity', Math.max(across[i], up[i]) === 1 ? '0' : '0.7');
  });
  all(plot, '.row', SVGTextElement).forEach((title, axis) => {
    title.textContent = rows[axis].textContent;
    title.style.color = rows[axis].style.color;
  });
}

/** @param {HTMLElement} scatter */
function followChosenRows(scatter) {
  const menus = all(scatter, 'select', HTMLSelectElement);
  // Only the first menu's options carry figures.
  const chosen = () => menus.map(menu => menus[0].options[menu.selectedIndex]);
  const draw = () => all(scatter, 'svg', SVGSVGElement).forEach((plot, i) => drawScatter(plot, i, chosen()));
  for (const menu of menus) menu.addEventListener('change', draw);
  // A browser restores the menus after a reload, and says nothing.
  addEventListener('pageshow', draw);
}

all(document, 'table', HTMLTableElement).forEach(makeSortable);
all(document, '.steps', HTMLElement).forEach(showOneStep);
all(document, '.scatter', HTMLElement).forEach(followChosenRows);
