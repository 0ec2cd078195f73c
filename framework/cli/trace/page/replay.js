// What a search has done up to any step. The other scripts of the page draw it.
/* exported Replay, data, linesOf */

/**
 * A number that stands for text is an index into `strings`, and one for a state an index into `states`.
 * @typedef {{parent: ?number, state: number, move: number, cell?: [number, number], isBackward?: boolean}} TreeNode
 * @typedef {{event: string, node: ?number, figures: number, remark: number, f?: number, mover?: string,
 *   isReopened?: boolean, path?: number[], state?: number}} Step
 * @typedef {{label: string, result: string, warning: string, hasOpenList: boolean, nodes: TreeNode[], steps: Step[]}} Run
 * @typedef {'' | 'open' | 'closed' | 'pruned'} Status
 */

/** @type {{strings: string[], states: number[][], picture: ?string[], runs: Run[]}} */
const data = JSON.parse(document.getElementById('data')?.textContent ?? '');

/** @param {number} state */
function linesOf(state) {
  return data.states[state].map(line => data.strings[line]);
}

class Replay {
  /** @param {Run} run */
  constructor(run) {
    const count = run.nodes.length;
    this.run = run;
    /** The last step that has been taken. */
    this.at = -1;
    /** @type {Status[]} */
    this.status = new Array(count).fill('');
    /** For each node, its latest step, and that which reached it. */
    this.latest = new Int32Array(count);
    this.reachedAt = new Int32Array(count);
    this.counts = {expand: 0, reach: 0, prune: 0, pass: 0};
    this.passBegan = 0;
    /** @type {?Step} */
    this.solution = null;

    /** For each step, the next on the same node, or -1. */
    this.following = new Int32Array(run.steps.length).fill(-1);
    this.firstStep = new Int32Array(count).fill(-1);
    /** @type {string[]} */
    this.mover = [];
    for (let i = run.steps.length; i-- > 0;) {
      const {node, mover} = run.steps[i];
      if (node === null) continue;
      this.following[i] = this.firstStep[node];
      this.firstStep[node] = i;
      if (mover) this.mover[node] = mover;
    }
    this.rootOf = new Int32Array(count);
    this.lastStepOfTree = new Int32Array(count);
    let lastExpanded = -1;
    this.isFirstInFirstOut = true;
    run.steps.forEach(({event, node}, i) => {
      if (node === null) return;
      const {parent} = run.nodes[node];
      this.rootOf[node] = parent === null ? node : this.rootOf[parent];
      this.lastStepOfTree[this.rootOf[node]] = i;
      if (event !== 'expand' || run.nodes[node].isBackward) return;
      if (node < lastExpanded) this.isFirstInFirstOut = false;
      lastExpanded = node;
    });
  }

  /** @returns {Step | undefined} */
  get step() {
    return this.run.steps[this.at];
  }

  /** @param {number} wanted */
  goTo(wanted) {
    const last = Math.min(wanted, this.run.steps.length - 1);
    if (last < this.at) {
      this.at = -1;
      this.status.fill('');
      this.counts = {expand: 0, reach: 0, prune: 0, pass: 0};
      this.passBegan = 0;
      this.solution = null;
    }
    while (this.at < last) this.take(this.run.steps[++this.at]);
  }

  /** @param {Step} step */
  take(step) {
    const {event, node} = step;
    if (event === 'expand' || event === 'reach' || event === 'prune' || event === 'pass') ++this.counts[event];
    if (event === 'pass') this.passBegan = this.at;
    if (event === 'solution') this.solution = step;
    if (node === null) return;
    if (event === 'reach') this.reachedAt[node] = this.at;
    if (event !== 'solution') this.latest[node] = this.at;
    this.status[node] = event === 'reach' ? 'open' : event === 'prune' ? 'pruned' : 'closed';
  }

  /** A pass puts away the trees that the search will not come back to. */
  shownNodes() {
    const shown = [];
    for (let node = 0; node < this.status.length; ++node)
      if (this.status[node] && this.lastStepOfTree[this.rootOf[node]] >= this.passBegan) shown.push(node);
    return shown;
  }

  /** @param {number} node */
  latestStep(node) {
    return this.run.steps[this.latest[node]];
  }

  /** @param {number} node */
  kindOf(node) {
    return this.status[node] !== 'pruned' && this.latestStep(node).isReopened ? 'reopened' : this.status[node];
  }

  /** From a root to the current node; or the nodes of a solution. */
  path() {
    const {node = null, path} = this.step ?? {};
    if (path) return path;
    const nodes = [];
    for (let above = node; above !== null; above = this.run.nodes[above].parent) nodes.push(above);
    return nodes.reverse();
  }

  /**
   * The open nodes that the search goes on to take come in that order, which settles ties just as it did. The others
   * take their places by f.
   * @param {number[]} shown
   */
  openList(shown) {
    const {steps, nodes} = this.run;
    const takenAt = (/** @type {number} */ node) => {
      const next = this.following[this.reachedAt[node]];
      return next >= 0 && (steps[next].event === 'expand' || steps[next].event === 'solution') ? next : -1;
    };
    const f = (/** @type {number} */ node) => steps[this.reachedAt[node]].f ?? Infinity;
    const age = (/** @type {number} */ node) => this.isFirstInFirstOut ? node : -(nodes[node].parent ?? 0);
    const open = shown.filter(node => this.status[node] === 'open');
    const taken = open.filter(node => takenAt(node) >= 0).sort((a, b) => takenAt(a) - takenAt(b));
    const others = open.filter(node => takenAt(node) < 0).sort((a, b) => f(a) - f(b) || age(a) - age(b) || a - b);
    const all = [];
    let next = 0;
    for (const node of taken) {
      while (next < others.length && f(others[next]) < f(node) && all.length > 0) all.push(others[next++]);
      all.push(node);
    }
    return all.concat(others.slice(next));
  }
}
