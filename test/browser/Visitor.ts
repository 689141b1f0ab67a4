import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import which from 'which';

/** Runs in the page: the pairs of labels in any figure that cover each other, and the labels cut off by their card. */
function findClashes() {
  return [...document.querySelectorAll('.paper')].flatMap((paper) => {
    const card = paper.closest('.card').getBoundingClientRect();
    const scrolls = paper.closest('.too-wide');
    const labels = [...paper.querySelectorAll('text:not([stroke])')]
      .filter(({ textContent }) => textContent.trim())
      .map((label) => ({ text: label.textContent, box: label.getBoundingClientRect() }));
    // A label's box is higher than its letters by about this much.
    const slack = 3;
    const overlap = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
    return labels.flatMap(({ text, box }, index) => [
      ...(box.left < card.left || (box.right > card.right && !scrolls) ? [`"${text}" is cut off`] : []),
      ...labels
        .slice(0, index)
        .filter((other) => overlap(box, other.box))
        .map((other) => `"${text}" covers "${other.text}"`),
    ]);
  });
}

/** Runs in the page. A long name may be cut, since pointing at it gives it whole; a number may not. */
function findCutNumbers() {
  return [...document.querySelectorAll('td.numeric')]
    .filter((cell) => cell.scrollWidth > cell.clientWidth)
    .map(({ textContent }) => `${textContent} is cut off`);
}

/** Someone with a browser. Whatever goes wrong around them is collected in `problems`. */
export class Visitor {
  problems = [];
  page;
  private browser;
  private pendingRequests = 0;

  constructor(private readonly server) {}

  async arrive() {
    const executablePath = process.env.CHROMIUM_PATH ?? which.sync('chromium');
    // Without a graphics card, emulating one costs more than drawing does.
    this.browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
    const context = await this.browser.newContext({ viewport: { width: 1280, height: 800 } });
    context.setDefaultTimeout(40_000);
    const checkAddress = (url) =>
      /^(http|ws)/.test(url) &&
      new URL(url).host !== new URL(this.server.url).host &&
      this.problems.push(`Asked ${url}`);
    context.on('weberror', (error) => this.problems.push(error.error().message));
    context.on('console', (message) => message.type() === 'error' && this.problems.push(message.text()));
    context.on('request', (request) => checkAddress(request.url()));

    this.page = await context.newPage();
    this.page.on('websocket', (socket) => checkAddress(socket.url()));
    this.page.on('request', () => this.pendingRequests++);
    this.page.on('requestfinished', () => this.pendingRequests--);
    this.page.on('requestfailed', () => this.pendingRequests--);
  }

  leave() {
    return this.browser?.close();
  }

  /** Loads an address, as from a link that someone sent. */
  async open(path) {
    await this.page.goto(this.server.url + path);
    await this.page.getByRole('heading', { level: 1 }).waitFor();
  }

  /** Waits until nothing on the page is still loading. */
  async settle() {
    while (this.pendingRequests > 0 || (await this.page.locator('.loading').count()) > 0)
      await this.page.waitForTimeout(30);
  }

  press(name, within = this.page) {
    return within.getByRole('button', { name, exact: true }).click();
  }

  follow(name, within = this.page) {
    return within.getByRole('link', { name, exact: true }).first().click();
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  card(title) {
    return this.page.getByRole('region', { name: title, exact: true });
  }

  see(text) {
    return this.page.getByText(text).first().waitFor();
  }

  async openView(name) {
    const tabs = this.page.getByRole('navigation', { name: 'Views' });
    await this.follow(name, tabs);
    await tabs.locator('[aria-current]').getByText(name, { exact: true }).waitFor();
    await this.settle();
  }

  rowsOf(title) {
    return this.card(title).locator('tbody tr');
  }

  firstCells(title) {
    return this.rowsOf(title).locator('td:first-child').allInnerTexts();
  }

  openAdvanced() {
    return this.page.getByText('Advanced settings').click();
  }

  leaveOut(group, within = this.page) {
    return within.getByRole('checkbox', { name: group }).uncheck();
  }

  /** Sends the form, watches its run finish, and gives the run's address. */
  async start() {
    await this.page.getByRole('button', { name: /^(Start|Open the run)$/ }).click();
    await this.card('Methods').waitFor({ timeout: 150_000 });
    await this.settle();
    return new URL(this.page.url()).pathname;
  }

  /** A headline figure, as it is shown. */
  stat(label) {
    return this.page.locator(`.stats dt:text-is("${label}") + dd`).first().innerText();
  }

  /** Drops files, given by name and content, on the drop zone. */
  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle((entries) => {
      const transfer = new DataTransfer();
      for (const [name, content] of entries) transfer.items.add(new File([content], name));
      return transfer;
    }, Object.entries(files));
    await this.page.locator('.drop-zone').dispatchEvent('drop', { dataTransfer });
  }

  choose(label, name, content) {
    return this.field(label).setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
  }

  async useTheme(colorScheme) {
    await this.page.emulateMedia({ colorScheme });
    await this.page.locator(`html[data-theme=${colorScheme}]`).waitFor();
  }

  /** Adds the view's error notices, clashing labels, and serious axe findings to the problems; `quickly` skips the dark theme. */
  async inspect({ quickly = false } = {}) {
    const { page } = this;
    await this.settle();
    if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
    const findings = (options) =>
      page.evaluate(async (options) => {
        const { violations } = await window.axe.run(
          { exclude: ['.paper svg'] },
          { resultTypes: ['violations'], ...options },
        );
        return violations
          .filter(({ impact }) => impact === 'serious' || impact === 'critical')
          .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
      }, options);

    const found = [...(await page.getByText('could not be shown').locator('..').allInnerTexts())];
    found.push(
      ...(await page.evaluate(findClashes)),
      ...(await page.evaluate(findCutNumbers)),
      ...(await findings({})),
    );
    if (!quickly) {
      // The themes differ in their colours alone.
      await this.useTheme('dark');
      found.push(...(await findings({ runOnly: ['color-contrast', 'link-in-text-block'] })));
      await this.useTheme('light');
    }
    this.problems.push(...found.map((problem) => `${page.url()}: ${problem}`));
  }
}

/** A visitor for the tests of one file, none of which may leave a problem behind. */
export function useVisitor(server) {
  const visitor = new Visitor(server);
  beforeAll(() => visitor.arrive());
  afterEach(() => expect(visitor.problems.splice(0)).toEqual([]));
  afterAll(() => visitor.leave());
  return visitor;
}
