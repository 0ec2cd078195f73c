// Draws the search over the puzzle's picture.
/* global draw, dot */
/* exported PictureView */

class PictureView {
  /**
   * @param {SVGSVGElement} svg
   * @param {Replay} replay
   * @param {string[][]} picture
   * @param {Run[]} runs The part in view is the same for all of them.
   */
  constructor(svg, replay, picture, runs) {
    const margin = 12, mostWithText = 4000;
    const [rows, columns] = [picture.length, picture.reduce((most, row) => Math.max(most, row.length), 1)];
    const cells = runs.flatMap(run => run.nodes.flatMap(node => node?.cell ? [node.cell] : []));
    const range = (/** @type {number} */ axis, /** @type {number} */ size) => rows * columns <= mostWithText || !cells.length ? [0, size] : [
      Math.max(0, cells.reduce((least, cell) => Math.min(least, cell[axis]), size - 1) - margin),
      Math.min(size, cells.reduce((most, cell) => Math.max(most, cell[axis]), 0) + margin + 1)];
    const [[top, bottom], [left, right]] = [range(0, rows), range(1, columns)];
    svg.setAttribute('viewBox', `${left} ${top} ${right - left} ${bottom - top}`);

    // A character that no search stands on is drawn as a wall, unless it is a letter, a digit, a dot or a blank.
    const trodden = new Set(cells.map(([row, column]) => picture[row]?.[column]));
    const isWall = (/** @type {string} */ mark) => mark !== undefined && !trodden.has(mark) && !/[\p{L}\p{N}\s.]/u.test(mark);
    const walls = draw(svg, 'path', {class: 'walls'});
    this.marks = draw(svg, 'g', {});
    const glyphs = draw(svg, 'g', {class: 'glyphs'});
    let outline = '';
    for (let row = top; row < bottom; ++row) {
      for (let column = left, begin = left; column <= right; ++column) {
        const mark = picture[row][column];
        if (column < right && isWall(mark)) continue;
        if (column > begin) outline += `M${begin} ${row}h${column - begin}v1h${begin - column}z`;
        begin = column + 1;
        if (column < right && /[^\s.]/.test(mark ?? '') && (right - left) * (bottom - top) <= mostWithText)
          draw(glyphs, 'text', {x: column + 0.5, y: row + 0.78}, mark);
      }
    }
    walls.setAttribute('d', outline);
    // Without it a reader cannot tell whether a search heads the right way.
    const goals = runs.flatMap(run => run.steps.filter(step => step.event === 'solution').map(step => run.nodes[step.node ?? -1]?.cell));
    const goal = goals.filter(cell => cell).pop();
    if (goal && !/\p{L}/u.test(picture[goal[0]]?.[goal[1]] ?? '')) draw(glyphs, 'text', {x: goal[1] + 0.5, y: goal[0] + 0.78}, '★');
    this.replay = replay;
  }

  /**
   * @param {number[]} shown
   * @param {number[]} path
   */
  show(shown, path) {
    const {replay, marks} = this;
    const centre = (/** @type {number} */ node) => replay.run.nodes[node].cell?.map(number => number + 0.5);
    marks.replaceChildren();
    for (const kind of ['closed', 'open', 'reopened']) {
      const outlines = new Set();
      for (const node of shown) {
        const at = replay.kindOf(node) === kind && centre(node);
        if (at) outlines.add(dot(kind, at[1], at[0], kind === 'open' ? 0.3 : 0.45));
      }
      draw(marks, 'path', {'class': 'dots ' + kind, 'd': [...outlines].join(''), 'data-cells': outlines.size});
    }
    const way = path.map(centre).flatMap(at => at ? [at] : []);
    if (!way.length) return;
    draw(marks, 'path', {class: 'edges on-path', d: 'M' + way.map(([row, column]) => `${column} ${row}`).join('L')});
    const [row, column] = way[way.length - 1];
    draw(marks, 'path', {class: 'ring', d: dot('closed', column, row, 0.55)});
  }
}
