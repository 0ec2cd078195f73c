// The page of `wend trace --report`, stepped in Chromium. Its argument is the wend program.
'use strict';

const assert = require('node:assert/strict');
const {spawnSync} = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const {Browser} = require('./browser');

const examples = path.join(__dirname, '../../docs/examples');
const textbookGame = 'start R; max R A B C; min A 3 12 8; min B 2 4 6; min C 14 5 2';
let folder, browser, pages = 0;

async function open(commandWords, width) {
  const file = path.join(folder, `${++pages}.html`);
  const traced = spawnSync(process.argv[2], ['trace', ...commandWords, '--report', file], {encoding: 'utf8'});
  assert.ok([0, 3].includes(traced.status), traced.stderr);
  await browser.open(file, width);
}

const text = async selector => (await browser.texts(selector)).join('|');
const states = selector => text(`.tree ${selector} .state`);

const tests = {
  async 'the tree grows and shrinks, with the open list in order'() {
    await open(['digraph', path.join(examples, 'romania.txt'), '--strategy', 'astar']);
    assert.equal(await states('.node'), 'Arad');
    await browser.press('ArrowRight', {times: 4});
    assert.equal(await states('.open'), 'Zerind|Sibiu|Timisoara');
    assert.equal(await states('.closed'), 'Arad');
    assert.equal(await text('.list li'), 'Sibiu  g=140 h=253 f=393|Timisoara  g=118 h=329 f=447|Zerind  g=75 h=374 f=449');
    await browser.press('ArrowRight', {times: 2, shift: true});
    assert.equal(await text('.current pre'), 'Rimnicu');
    assert.equal(await states('.on-path'), 'Arad|Sibiu|Rimnicu');
    assert.equal(await states('.pruned'), 'Arad');
    await browser.press('ArrowRight', {times: 2, shift: true});
    await browser.press('ArrowLeft');
    assert.match(await text('.list li'), /^Pitesti .*\|Timisoara .*\|Zerind .*\|Bucharest .*f=450\|Craiova .*\|Oradea /);
    await browser.press('End');
    assert.equal(await states('.on-path'), 'Arad|Sibiu|Rimnicu|Pitesti|Bucharest');
    assert.match(await text('.counts'), /^5 expanded.*value 418, optimal$/);
    await browser.press('Home');
    assert.equal(await states('.node'), 'Arad');
  },

  async 'open, closed, reopened and pruned nodes differ in shape'() {
    await open(['digraph', 'start S; goal G; edge S A 3; edge S B 1; edge B A 1; edge A G 3; estimate B 4']);
    await browser.press('End');
    await browser.press('ArrowLeft');
    assert.equal(await states('.reopened'), 'A');
    const shapes = await browser.evaluate(`['open', 'closed', 'reopened', 'pruned'].map(kind =>
      [...document.querySelectorAll('.tree .node.' + kind)][0]).map(node => [...node.querySelectorAll('.mark, .cross')].map(
        part => part.tagName + part.getAttribute('rx') + getComputedStyle(part).strokeDasharray).join())`);
    assert.equal(new Set(shapes).size, 4);
  },

  async 'a game shows the stack with its windows, and two searches go in step'() {
    await open(['game-graph', textbookGame, '--strategy', 'minimax-plain,alphabeta']);
    await browser.press('ArrowRight', {times: 15});
    assert.equal(await text('.run:last-child .list li'), '4  α=3 β=2|B  α=3 β=∞|R  α=-∞ β=∞');
    assert.match(await text('.step'), /^reach 4 by 4\|prune 4 by 4 · α=3 β=2 · cutoff/);
    await browser.press('End');
    assert.match(await text('.counts'), /^4 expanded · 13 reached · 0 pruned.*\|4 expanded · 11 reached · 2 pruned/);
    assert.equal(await states('.pruned'), '4|6');
    const tops = await browser.evaluate('[...document.querySelectorAll(".run")].map(run => run.offsetTop)');
    assert.equal(tops[0], tops[1]);
  },

  async 'the buttons, the slider and a click on a node all step, and play runs to the end'() {
    await open(['game-graph', textbookGame]);
    await browser.click('#next');
    await browser.click('#next');
    await browser.click('#back');
    assert.equal(await text('#place'), 'step 2 of 29');
    await browser.drag('#slider', 0.05, 0.999);
    assert.equal(await text('#place'), 'step 29 of 29');
    await browser.click('.node[data-node="5"]');
    assert.equal(await text('.step'), 'reach B by B · α=3 β=∞');
    await browser.evaluate('document.querySelector("#speed").value = 400');
    await browser.press(' ');
    await browser.evaluate(`new Promise(done => setInterval(() => document.querySelector('#play').textContent === 'Play' && done(), 20))`);
    assert.equal(await text('#place'), 'step 29 of 29');
  },

  async 'each pass has a tree of its own, and a board is drawn'() {
    await open(['digraph', path.join(examples, 'romania.txt'), '--strategy', 'idastar']);
    await browser.press('ArrowRight', {times: 2, shift: true});
    assert.match(await text('.counts'), /^pass 2 /);
    assert.equal(await states('.node'), 'Arad');
    await open(['n-queens', '4']);
    await browser.press('End');
    assert.equal(await text('.current pre'), '.Q..\n...Q\nQ...\n..Q.');
  },

  async 'a search spreads over the picture, and a narrow window needs no sideways scrolling'() {
    await open(['all-keys', '["@....","###.#","a...."]', '--strategy', 'bfs,dfs'], 360);
    const cells = kind => browser.evaluate(`Number(document.querySelector('.picture .dots.${kind}').dataset.cells)`);
    assert.deepEqual([await cells('open'), await cells('closed')], [1, 0]);
    await browser.press('End');
    assert.equal(await cells('closed'), 11);
    assert.match(await browser.evaluate('document.querySelector(".picture .on-path").getAttribute("d")'), /^M0.5 0.5L1.5 0.5.*L0.5 2.5$/);
    assert.ok(await browser.evaluate('document.documentElement.scrollWidth <= innerWidth'));
  },

  async 'a long search is cut, says so, and makes few elements'() {
    await open(['sliding-tiles', '8 6 7 2 5 4 3 0 1', '--strategy', 'bfs,dfs']);
    assert.match(await text('.warning'), /cut after 20,000 steps/);
    await browser.press('End');
    await browser.press('PageUp');
    assert.equal(await text('#place'), 'step 19,900 of 20,000');
    assert.equal((await browser.texts('.node.current')).length, 2);
    assert.ok((await browser.texts('*')).length < 5000);
    await browser.press('w');
    assert.equal((await browser.texts('.tree .dots.closed')).length, 2);
  },

  async 'names stay text'() {
    const names = ['</script><img>', '<!--<script>'];
    await open(['digraph', `start ${names[0]}\ngoal G\nedge ${names[0]} ${names[1]}\nedge ${names[1]} &lt\nedge &lt G`]);
    await browser.press('End');
    assert.equal(await states('.on-path'), `${names[0]}|${names[1]}|&lt|G`);
    assert.equal((await browser.texts('img')).length, 0);
  },

  async 'an answer that needs no search has a page too'() {
    await open(['sliding-tiles', '[[2,1],[3,0]]']);
    assert.match(await text('.counts'), /no solution/);
  },
};

async function main() {
  const skipped = 77;
  if (!Browser.isInstalled()) {
    console.log('skipped: there is no chromium; install it, or set WEND_CHROMIUM');
    return skipped;
  }
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'wend-page-'));
  browser = new Browser(path.join(folder, 'profile'));
  let failures = 0;
  for (const [name, test] of Object.entries(tests)) {
    try {
      await test();
      assert.deepEqual(browser.errors.splice(0), []);
      assert.equal(browser.requests.splice(0).filter(address => !address.endsWith('.html')).join(), '');
    } catch (error) {
      ++failures;
      console.log(`FAILED: ${name}\n${error.stack}\n${browser.errors.splice(0).join('\n')}`);
    }
  }
  await browser.close();
  fs.rmSync(folder, {recursive: true, force: true, maxRetries: 5});
  return failures === 0 ? 0 : 1;
}

main().then(status => { process.exitCode = status; });
