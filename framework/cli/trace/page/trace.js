// The controls, and a panel for each search.
/* global data, linesOf, Replay, TreeView, PictureView, draw, drawMark, nameOf */

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
function one(parent, selector, kind) {
  const element = parent.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error('the page lacks ' + selector);
}

/** @param {number} number */
const grouped = number => number.toLocaleString('en');

const slider = one(document, '#slider', HTMLInputElement);
const whole = one(document, '#whole', HTMLInputElement);
const speed = one(document, '#speed', HTMLSelectElement);
const playButton = one(document, '#play', HTMLButtonElement);
const stepCount = Math.max(1, ...data.runs.map(run => run.steps.length));
const picture = data.picture?.map(row => [...row]);

class Panel {
  /** @param {Run} run */
  constructor(run) {
    const template = one(document, '#run', HTMLTemplateElement);
    this.root = one(document, '#runs', HTMLElement).appendChild(document.importNode(one(template.content, '.run', HTMLElement), true));
    this.replay = new Replay(run);
    this.tree = new TreeView(one(this.root, '.tree', SVGSVGElement), this.replay);
    const map = one(this.root, '.picture', SVGSVGElement);
    this.picture = picture && new PictureView(map, this.replay, picture, data.runs);
    if (!picture) map.remove();
    this.write('h2', run.label);
    this.write('.warning', run.warning && run.warning[0].toUpperCase() + run.warning.slice(1) + '.');
    this.followPointer();
  }

  /**
   * @param {string} selector
   * @param {string} text
   */
  write(selector, text) {
    one(this.root, selector, HTMLElement).textContent = text;
  }

  /** A drag moves the tree, and a click on a node goes to the step at which it appears. */
  followPointer() {
    const {svg} = this.tree;
    svg.addEventListener('pointerdown', down => {
      const node = down.target instanceof Element ? down.target.closest('.node')?.getAttribute('data-node') : null;
      const from = {...this.tree.pan};
      let hasMoved = false;
      svg.setPointerCapture(down.pointerId);
      svg.onpointermove = move => {
        const [x, y] = [move.clientX - down.clientX, move.clientY - down.clientY];
        hasMoved = hasMoved || Math.hypot(x, y) > 4;
        this.tree.pan = {x: from.x + x, y: from.y + y};
        if (hasMoved) this.draw();
      };
      svg.onpointerup = svg.onpointercancel = up => {
        svg.onpointermove = svg.onpointerup = svg.onpointercancel = null;
        if (!hasMoved && node && up.type === 'pointerup') stepTo(this.replay.firstStep[Number(node)]);
      };
    });
  }

  /** @param {number} step */
  goTo(step) {
    const before = this.replay.at;
    this.replay.goTo(step);
    if (this.replay.at === before && before >= 0) return;
    this.tree.pan = {x: 0, y: 0};
    this.draw();
  }

  draw() {
    const {replay} = this, {run, counts} = replay;
    const shown = replay.shownNodes(), path = replay.path();
    const isOver = replay.at === run.steps.length - 1;
    this.write('.counts', [...counts.pass ? [`pass ${grouped(counts.pass)}`] : [], `${grouped(counts.expand)} expanded`,
      `${grouped(counts.reach)} reached`, `${grouped(counts.prune)} pruned`, ...isOver ? [run.result] : []].join(' · '));
    this.write('.step', this.sentence());
    this.tree.show(shown, path, whole.checked);
    this.picture?.show(shown, path);
    this.showState();
    this.showList(run.hasOpenList ? replay.openList(shown) : [...path].reverse());
  }

  sentence() {
    const {step, run} = this.replay;
    if (!step) return 'The answer needs no search.';
    const node = step.node === null ? null : run.nodes[step.node];
    const isMove = node && node.parent !== null && (step.event === 'reach' || step.event === 'prune');
    const subject = node && !step.path ? ' ' + nameOf(node).join(' / ') : '';
    const move = isMove ? `${node.isBackward ? ', backward,' : ''} by ${data.strings[node.move]}` : '';
    return [step.event + subject + move, data.strings[step.figures], data.strings[step.remark]].filter(Boolean).join(' · ');
  }

  /** Of a huge picture, the part round the state's cell. */
  showState() {
    const mostLines = 24, mostColumns = 60;
    const {step, run} = this.replay;
    const node = !step || step.node === null ? null : run.nodes[step.node];
    const state = step?.state ?? node?.state;
    const all = state === undefined ? [] : linesOf(state);
    const isMap = node?.cell && all.length === picture?.length;
    const [row, column] = isMap && node.cell ? node.cell : [0, 0];
    const part = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ most) =>
      isMap ? [Math.max(0, Math.min(at - most / 2, size - most)), Math.max(at + most / 2, most)] : [0, size];
    const lines = all.slice(...part(row, all.length, mostLines)).map(line => [...line]).map(line => line.slice(...part(column, line.length, mostColumns)));
    const pre = one(this.root, '.current pre', HTMLElement);
    const columns = lines.reduce((most, line) => Math.max(most, line.length), 1);
    const size = Math.min(pre.offsetWidth / (0.62 * columns), pre.offsetHeight / (1.17 * lines.length), 48);
    pre.style.fontSize = Math.max(7, Math.floor(size)) + 'px';
    pre.textContent = lines.map(line => line.join('')).join('\n');
  }

  /** @param {number[]} nodes */
  showList(nodes) {
    const most = 40, {replay} = this;
    this.write('.list h3', `${replay.run.hasOpenList ? 'Open list, the next first' : 'Stack, the top first'} (${grouped(nodes.length)})`);
    this.write('.list small', nodes.length > most ? `and ${grouped(nodes.length - most)} more` : ' ');
    one(this.root, '.list ol', HTMLElement).replaceChildren(...nodes.slice(0, most).map(node => {
      const item = document.createElement('li'), text = item.appendChild(document.createElement('span'));
      text.textContent = item.title = [nameOf(replay.run.nodes[node]).join('/'), data.strings[replay.latestStep(node).figures]].join('  ');
      return item;
    }));
  }
}

const panels = data.runs.map(run => new Panel(run));
let current = 0, playing = 0;

/** @param {number} wanted Counted from 0. */
function goTo(wanted) {
  current = Math.max(0, Math.min(wanted, stepCount - 1));
  slider.valueAsNumber = current + 1;
  one(document, '#place', HTMLElement).textContent = `step ${grouped(current + 1)} of ${grouped(stepCount)}`;
  for (const panel of panels) panel.goTo(current);
}

function pause() {
  cancelAnimationFrame(playing);
  playing = 0;
  playButton.textContent = 'Play';
  for (const line of document.querySelectorAll('.step')) line.setAttribute('aria-live', 'polite');
}

/** @param {number} wanted */
function stepTo(wanted) {
  pause();
  goTo(wanted);
}

function playOrPause() {
  if (playing) return pause();
  if (current === stepCount - 1) goTo(0);
  playButton.textContent = 'Pause';
  for (const line of document.querySelectorAll('.step')) line.setAttribute('aria-live', 'off');
  let before = performance.now(), due = 0;
  const advance = () => {
    const now = performance.now();
    due += Math.min(now - before, 250) / 1000 * Number(speed.value);
    before = now;
    goTo(current + Math.floor(due));
    due %= 1;
    if (current === stepCount - 1) return pause();
    playing = requestAnimationFrame(advance);
  };
  playing = requestAnimationFrame(advance);
}

/**
 * The nearest step in this direction at which some search expands a state.
 * @param {number} direction
 */
function expansionFrom(direction) {
  let step = current + direction;
  while (step > 0 && step < stepCount - 1 && !data.runs.some(run => run.steps[step]?.event === 'expand')) step += direction;
  return step;
}

function redraw() {
  for (const panel of panels) panel.draw();
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const {target, key, shiftKey} = event;
  const isOwnKey = target === speed || (key === ' ' && (target instanceof HTMLButtonElement || target === whole));
  if (isOwnKey || event.ctrlKey || event.altKey || event.metaKey) return;
  /** @type {Object<string, () => void>} */
  const actions = {
    'ArrowLeft': () => stepTo(shiftKey ? expansionFrom(-1) : current - 1),
    'ArrowRight': () => stepTo(shiftKey ? expansionFrom(1) : current + 1),
    'PageUp': () => stepTo(current - 100),
    'PageDown': () => stepTo(current + 100),
    'Home': () => stepTo(0),
    'End': () => stepTo(stepCount),
    ' ': playOrPause,
    'w': () => whole.click(),
    'W': () => whole.click(),
  };
  if (!actions[key]) return;
  event.preventDefault();
  actions[key]();
}

function drawLegend() {
  for (const [name, kind] of [['open', 'open'], ['closed', 'closed'], ['reopened', 'reopened'], ['pruned', 'pruned'], ['current path', 'closed on-path']]) {
    const entry = one(document, '#legend', HTMLElement).appendChild(document.createElement('span'));
    drawMark(draw(draw(entry, 'svg', {viewBox: '-16 -11 32 22'}), 'g', {class: kind}), kind, 26, 17);
    entry.append(' ' + name);
  }
  if (data.runs.some(run => run.steps.some(step => step.mover))) one(document, '#legend', HTMLElement).append('▲ max  ▼ min');
}

slider.max = String(stepCount);
slider.addEventListener('input', () => stepTo(slider.valueAsNumber - 1));
one(document, '#first', HTMLElement).addEventListener('click', () => stepTo(0));
one(document, '#back', HTMLElement).addEventListener('click', () => stepTo(current - 1));
one(document, '#next', HTMLElement).addEventListener('click', () => stepTo(current + 1));
one(document, '#last', HTMLElement).addEventListener('click', () => stepTo(stepCount));
playButton.addEventListener('click', playOrPause);
whole.addEventListener('change', redraw);
addEventListener('keydown', pressKey);
addEventListener('resize', redraw);
drawLegend();
goTo(0);
