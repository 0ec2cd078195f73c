// Draws the search tree. Only what is in view is made, so the size of the tree costs little.
/* global d3, data, linesOf */
/* exported TreeView, draw, dot, nameOf, drawMark */

const charWidth = 7.25, lineHeight = 14, figureWidth = 6.35, figureHeight = 12;

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Object<string, string | number>} attributes
 * @param {string} [text]
 */
function draw(parent, tag, attributes, text) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

/**
 * The outline of a small mark: a circle if open, a square if closed, a diamond if reopened and a cross if pruned.
 * @param {string} kind
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
function dot(kind, x, y, r) {
  if (kind === 'open') return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  if (kind === 'closed') return `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`;
  if (kind === 'reopened') return `M${x - r} ${y}l${r} ${-r}l${r} ${r}l${-r} ${r}z`;
  return `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
}

/**
 * A node's box round the origin: round and dashed if open, square if closed, doubled if reopened and crossed if pruned.
 * @param {Element} group
 * @param {string} kind
 * @param {number} width
 * @param {number} height
 */
function drawMark(group, kind, width, height) {
  const box = (/** @type {number} */ inset) => draw(group, 'rect', {class: 'mark', x: inset - width / 2, y: inset - height / 2,
    width: width - 2 * inset, height: height - 2 * inset, rx: kind === 'open' ? 9 : 0});
  box(0);
  if (kind === 'reopened') box(3);
  if (kind === 'pruned') draw(group, 'path', {class: 'cross', d: `M${-width / 2} ${-height / 2}l${width} ${height}m0 ${-height}l${-width} ${height}`});
}

/**
 * @param {string} text
 * @param {number} most
 */
function shortened(text, most) {
  const characters = [...text.slice(0, 2 * most + 2)];
  return characters.length > most ? characters.slice(0, most - 1).join('') + '…' : text;
}

/**
 * The lines that stand for a node. A state that is a whole picture goes by its cell.
 * @param {TreeNode} node
 */
function nameOf(node) {
  const mostLines = 10, mostColumns = 28;
  const state = data.states[node.state];
  if (node.cell && state.length !== 1) return [`row ${node.cell[0]}`, `col ${node.cell[1]}`];
  const lines = linesOf(node.state).slice(0, mostLines).map(line => shortened(line, mostColumns));
  if (state.length > mostLines) lines[mostLines - 1] = '…';
  return lines.length ? lines : ['dead end'];
}

/**
 * @param {number} figures
 * @param {number} columns
 */
function wrapped(figures, columns) {
  /** @type {string[]} */
  const lines = [];
  for (const word of data.strings[figures].split(' ').filter(Boolean)) {
    if (lines.length && lines[lines.length - 1].length + word.length < columns) lines[lines.length - 1] += ' ' + word;
    else lines.push(word);
  }
  return lines;
}

class TreeView {
  /**
   * @param {SVGSVGElement} svg
   * @param {Replay} replay
   */
  constructor(svg, replay) {
    const {nodes, steps} = replay.run;
    this.svg = svg;
    this.replay = replay;
    this.columns = this.lines = 1;
    for (const node of new Map(nodes.filter(Boolean).map(one => [one.state, one])).values()) {
      const name = nameOf(node);
      this.lines = Math.max(this.lines, name.length);
      this.columns = Math.max(this.columns, ...name.map(line => [...line].length));
    }
    this.figureColumns = Math.max(10, this.columns);
    let figureLines = 0, widest = 0;
    for (const figures of new Set(steps.filter(step => step.node !== null && !step.path).map(step => step.figures))) {
      const lines = wrapped(figures, this.figureColumns);
      figureLines = Math.max(figureLines, lines.length);
      widest = Math.max(widest, ...lines.map(line => line.length));
    }
    this.width = Math.max(this.columns * charWidth, widest * figureWidth) + 14;
    this.height = this.lines * lineHeight + figureLines * figureHeight + 12;
    this.places = nodes.map(() => d3.hierarchy({}, () => null));
    this.layout = {key: '', left: 0, right: 0, bottom: 0};
    /** How far the tree has been dragged since the last step. */
    this.pan = {x: 0, y: 0};
  }

  /** @param {number[]} shown */
  arrange(shown) {
    const key = `${shown[0]} ${shown.length}`;
    if (key === this.layout.key) return;
    const top = d3.hierarchy({}, () => null);
    for (const node of shown) this.places[node].children = undefined;
    // They are linked here, since the library would take quadratic time to measure a long path.
    for (const node of shown) {
      const {parent} = this.replay.run.nodes[node];
      const above = parent === null ? top : this.places[parent];
      Object.assign(this.places[node], {parent: above, depth: above.depth + 1});
      (above.children = above.children ?? []).push(this.places[node]);
    }
    d3.tree().nodeSize([this.width + 10, this.height + 36]).separation((a, b) => a.parent === b.parent ? 1 : 1.2)(top);
    this.layout = {key, left: Infinity, right: -Infinity, bottom: 0};
    for (const node of shown) {
      const place = this.places[node];
      place.y -= this.height + 36;
      this.layout.left = Math.min(this.layout.left, place.x);
      this.layout.right = Math.max(this.layout.right, place.x);
      this.layout.bottom = Math.max(this.layout.bottom, place.y);
    }
  }

  /**
   * Along one axis: where 0 goes, so that the whole tree is in view if it fits, and otherwise the focus is.
   * @param {number} low
   * @param {number} high
   * @param {number} focus
   * @param {number} margin
   * @param {number} room
   */
  static offset(low, high, focus, margin, room) {
    if (high - low + 2 * margin <= room + 1) return (room - low - high) / 2;
    return Math.min(margin - low, Math.max(room - margin - high, room / 2 - focus));
  }

  /**
   * @param {number[]} shown
   * @param {number[]} path
   * @param {boolean} isWhole
   */
  show(shown, path, isWhole) {
    const leastScale = 0.72, leastWithText = 0.5;
    const {clientWidth, clientHeight} = this.svg;
    this.svg.replaceChildren();
    if (!shown.length) return;
    this.arrange(shown);
    const {left, right, bottom} = this.layout;
    const fit = Math.min(1.2, clientWidth / (right - left + this.width + 24), clientHeight / (bottom + this.height + 28));
    const scale = isWhole ? fit : Math.max(fit, Math.min(leastScale, clientWidth / (this.width + 24)));
    if (scale < leastWithText && isWhole) return this.showDots(shown, path);

    const focus = this.places[path[path.length - 1] ?? shown[0]];
    const above = focus.depth > 1 && focus.parent ? focus.parent : focus;
    const [across, down] = [clientWidth / scale, clientHeight / scale];
    const pull = Math.max(0, across / 2 - this.width);
    const focusX = focus.x + Math.max(-pull, Math.min(pull, (above.x - focus.x) / 2));
    const x = TreeView.offset(left, right, focusX, this.width / 2 + 12, across) + this.pan.x / scale;
    const y = TreeView.offset(0, bottom, (focus.y + above.y) / 2, this.height / 2 + 14, down) + this.pan.y / scale;
    const view = draw(this.svg, 'g', {transform: `scale(${scale}) translate(${x} ${y})`});
    const overlaps = (/** @type {Place} */ a, /** @type {Place} */ b) =>
      Math.max(a.x, b.x) + x > -this.width && Math.min(a.x, b.x) + x < across + this.width &&
      b.y + y > -this.height && a.y + y < down + this.height;
    const onPath = new Set(path);
    this.showEdges(view, shown, onPath, (a, b) => overlaps(a, b) ? `M${a.x} ${a.y + this.height / 2}L${b.x} ${b.y - this.height / 2}` : '');
    for (const node of shown)
      if (overlaps(this.places[node], this.places[node])) this.showNode(view, node, onPath.has(node));
  }

  /**
   * @param {Element} view
   * @param {number[]} shown
   * @param {Set<number>} onPath
   * @param {(above: Place, below: Place) => string} outline
   */
  showEdges(view, shown, onPath, outline) {
    const edges = {'pruned': new Set(), 'plain': new Set(), 'on-path': new Set()};
    for (const node of shown) {
      const {parent} = this.replay.run.nodes[node];
      if (parent === null) continue;
      const kind = this.replay.status[node] === 'pruned' ? 'pruned' : onPath.has(node) && onPath.has(parent) ? 'on-path' : 'plain';
      edges[kind].add(outline(this.places[parent], this.places[node]));
    }
    for (const [kind, outlines] of Object.entries(edges)) draw(view, 'path', {class: 'edges ' + kind, d: [...outlines].join('')});
  }

  /**
   * @param {Element} view
   * @param {number} node
   * @param {boolean} isOnPath
   */
  showNode(view, node, isOnPath) {
    const {replay, width, height} = this;
    const about = replay.run.nodes[node], kind = replay.kindOf(node), {x, y} = this.places[node];
    const isCurrent = node === replay.step?.node;
    const group = draw(view, 'g', {class: `node ${kind}${isOnPath && kind !== 'pruned' ? ' on-path' : ''}${isCurrent ? ' current' : ''}`,
      'transform': `translate(${x} ${y})`, 'data-node': node});
    const step = replay.latestStep(node);
    draw(group, 'title', {}, [kind, data.strings[step.remark]].filter(Boolean).join('; '));
    drawMark(group, kind, width, height);
    if (isCurrent) draw(group, 'rect', {class: 'ring', x: -width / 2 - 4, y: -height / 2 - 4, width: width + 8, height: height + 8, rx: 5});
    const name = nameOf(about);
    const indent = -Math.max(...name.map(line => [...line].length)) * charWidth / 2;
    name.forEach((line, i) => draw(group, 'text', {class: 'state', x: indent, y: -height / 2 + 3 + (i + 1) * lineHeight}, line));
    wrapped(step.figures, this.figureColumns).forEach((line, i) =>
      draw(group, 'text', {class: 'figures', y: -height / 2 + 4 + this.lines * lineHeight + (i + 1) * figureHeight}, line));
    if (about.parent !== null) draw(group, 'text', {class: 'badge move', y: -height / 2 - 7}, shortened(data.strings[about.move], Math.floor(width / 6)));
    const badge = node === replay.solution?.node ? '★' : {max: '▲', min: '▼'}[replay.mover[node]];
    if (badge) draw(group, 'text', {class: 'badge', x: width / 2 - 2, y: -height / 2 + 4}, badge);
  }

  /**
   * The whole tree, stretched to fit. Marks that fall on one another are drawn once.
   * @param {number[]} shown
   * @param {number[]} path
   */
  showDots(shown, path) {
    const {left, right, bottom} = this.layout, margin = 12, grain = shown.length > 2000 ? 3 : 1;
    const spread = (/** @type {number} */ share, /** @type {number} */ room) =>
      margin + grain * Math.round((Number.isNaN(share) ? 0.5 : share) * (room - 2 * margin) / grain);
    const {clientWidth, clientHeight} = this.svg;
    const x = (/** @type {Place} */ place) => spread((place.x - left) / (right - left), clientWidth);
    const y = (/** @type {Place} */ place) => spread(place.y / bottom, clientHeight);
    this.showEdges(this.svg, shown, new Set(path), (a, b) => `M${x(a)} ${y(a)}L${x(b)} ${y(b)}`);
    for (const kind of ['pruned', 'closed', 'open', 'reopened']) {
      const outlines = new Set();
      for (const node of shown)
        if (this.replay.kindOf(node) === kind) outlines.add(dot(kind, x(this.places[node]), y(this.places[node]), shown.length > 300 ? 2 : 4));
      draw(this.svg, 'path', {class: 'dots ' + kind, d: [...outlines].join('')});
    }
    const current = this.places[path[path.length - 1]];
    if (current) draw(this.svg, 'circle', {class: 'ring', cx: x(current), cy: y(current), r: 8});
  }
}
