// Drives headless Chromium over its debugging pipe, with real key presses and clicks.
'use strict';

const {spawn, spawnSync} = require('node:child_process');
const {pathToFileURL} = require('node:url');

const program = process.env.WEND_CHROMIUM ?? 'chromium';
const keyCodes = {'ArrowLeft': 37, 'ArrowRight': 39, 'Home': 36, 'End': 35, 'PageUp': 33, 'PageDown': 34, ' ': 32, 'w': 87};

class Browser {
  static isInstalled() {
    return spawnSync(program, ['--version']).status === 0;
  }

  constructor(profile) {
    const flags = ['--headless', '--disable-gpu', '--no-first-run', '--disable-background-networking', '--disable-sync',
      '--disable-component-update', '--remote-debugging-pipe', '--user-data-dir=' + profile];
    if (process.getuid() === 0) flags.push('--no-sandbox');
    this.process = spawn(program, flags, {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
    this.waiting = new Map();
    this.sent = 0;
    /** The exceptions that pages have thrown, and the addresses that they have asked for. */
    this.errors = [];
    this.requests = [];
    let unread = '';
    this.process.stdio[4].setEncoding('utf8').on('data', text => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      for (const message of messages) this.receive(JSON.parse(message));
    });
  }

  receive({id, method, params, result, error}) {
    if (method === 'Runtime.exceptionThrown') this.errors.push(params.exceptionDetails.exception.description);
    if (method === 'Network.requestWillBeSent') this.requests.push(params.request.url);
    const promise = this.waiting.get(id ?? method);
    this.waiting.delete(id ?? method);
    if (error) promise.reject(new Error(error.message));
    else promise?.resolve(result);
  }

  expect(key) {
    return new Promise((resolve, reject) => this.waiting.set(key, {resolve, reject}));
  }

  send(method, params = {}) {
    this.process.stdio[3].write(JSON.stringify({id: ++this.sent, method, params, sessionId: this.sessionId}) + '\0');
    return this.expect(this.sent);
  }

  async open(file, width = 1400, height = 900) {
    if (!this.sessionId) {
      const {targetId} = await this.send('Target.createTarget', {url: 'about:blank'});
      this.sessionId = (await this.send('Target.attachToTarget', {targetId, flatten: true})).sessionId;
      for (const domain of ['Page', 'Runtime', 'Network']) await this.send(domain + '.enable');
    }
    await this.send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor: 1, mobile: false});
    const loaded = this.expect('Page.loadEventFired');
    await this.send('Page.navigate', {url: pathToFileURL(file).href});
    await loaded;
  }

  async evaluate(expression) {
    const {result, exceptionDetails} = await this.send('Runtime.evaluate', {expression, returnByValue: true, awaitPromise: true});
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    return result.value;
  }

  /** The text of each element that matches. */
  texts(selector) {
    return this.evaluate(`[...document.querySelectorAll(${JSON.stringify(selector)})].map(one => one.textContent)`);
  }

  async press(key, {times = 1, shift = false} = {}) {
    for (let i = 0; i < 2 * times; ++i) {
      await this.send('Input.dispatchKeyEvent',
        {type: i % 2 ? 'keyUp' : 'keyDown', key, windowsVirtualKeyCode: keyCodes[key], modifiers: shift ? 8 : 0});
    }
  }

  /** Presses the mouse at one share of an element's width, and lets it go at another. */
  async drag(selector, from = 0.5, to = from) {
    const {x, y, width, height} = await this.evaluate(`document.querySelector(${JSON.stringify(selector)}).getBoundingClientRect().toJSON()`);
    for (const [type, share] of [['mousePressed', from], ['mouseMoved', to], ['mouseReleased', to]])
      await this.send('Input.dispatchMouseEvent', {type, x: x + share * width, y: y + height / 2, button: 'left', buttons: 1, clickCount: 1});
  }

  click(selector) {
    return this.drag(selector);
  }

  close() {
    const ended = new Promise(resolve => this.process.on('exit', resolve));
    this.sessionId = undefined;
    this.send('Browser.close');
    return ended;
  }
}

module.exports = {Browser};
