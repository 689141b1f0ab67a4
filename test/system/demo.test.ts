import { readdirSync, readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import which from 'which';
import { eventually, scratchFolder } from '../support/commands.js';
import { TestServer } from '../support/TestServer.js';

const server = new TestServer(['--demo', '--data-dir', scratchFolder()]);
const runs = async () => (await server.get('{ runs { nodes { id analysis status } } }')).nodes;
const filesIn = (folder) => readdirSync(folder).map((name) => `${folder}/${name}`);

beforeAll(async () => {
  await server.start();
  await eventually(async () => (await runs()).every(({ status }) => !['QUEUED', 'RUNNING'].includes(status)), 300);
}, 600_000);
afterAll(() => server.stop());

test('the demo runs every analysis, and a second start adds nothing', async () => {
  const { enumValues } = await server.get('{ __type(name: "Analysis") { enumValues { name } } }');
  // Comparing releases takes two annotation sets, and the demo has one.
  const analyses = enumValues.map(({ name }) => name).filter((name) => name !== 'RELEASE_COMPARISON');
  const before = await runs();
  expect(new Set(before.map(({ analysis, status }) => `${analysis} ${status}`))).toEqual(
    new Set(analyses.map((name) => `${name} SUCCEEDED`)),
  );
  await server.stop();
  await server.start();
  expect([await runs(), await server.get('{ imports { totalCount } }')]).toEqual([before, { totalCount: 8 }]);
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
});

test('the query that it prints finds the kidney’s metabolism', async () => {
  const printed = await eventually(() => server.process.output.stdout.split('Try this query:')[1]);
  expect((await server.get(printed)).result.terms.nodes.map(({ term }) => term.name)).toContain(
    'organic acid metabolic process',
  );
});

test('its study of counts finds the immune system in the B cells', async () => {
  const groups = { matrix: { dataset: 'cell-lines' }, attribute: 'cell_line' };
  const input = { source: { groups }, annotations: 'human', settings: { regulation: 'UP' } };
  const { terms } = await server.result('enrichment', input, 'terms(first: 1) { nodes { term { name } retained } }');
  expect(terms.nodes).toEqual([{ term: { name: 'immune system process' }, retained: true }]);
});

describe('queries and commands on the demo work as written', () => {
  const blocks = (language) =>
    ['README.md', ...[...filesIn('docs'), ...filesIn('docs/methods')].filter((path) => path.endsWith('.md'))].flatMap(
      (path) =>
        [...readFileSync(path, 'utf8').matchAll(new RegExp('```' + language + '\\n(.*?)```', 'gs'))].map(([, text]) => [
          path,
          text,
        ]),
    );
  const examples = filesIn('src/web/graphiql/examples').map((path) => [path, readFileSync(path, 'utf8')]);

  test.each([...examples, ...blocks('graphql')])('%s, query %#', async (_, query) => {
    const { data, errors } = await server.send(query);
    expect(errors).toBeUndefined();
    expect(JSON.stringify(data)).not.toMatch(/"(result|status)":(null|"FAILED")/);
  });

  const commands = blocks('sh').flatMap(
    ([, text]) => text.replaceAll('\\\n', '').match(/(?<=^(npx )?ontomics )(run|design|list) [^#\n]*/gm) ?? [],
  );
  test.each(commands)('ontomics %s', async (line) => {
    expect(await server.command(...line.trim().split(/ +/))).toMatchObject({ code: 0 });
  });
});

test('GraphiQL runs its first example in a browser, with nothing from outside', async () => {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH ?? which.sync('chromium') });
  const page = await browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on(
    'request',
    (request) => /^http/.test(request.url()) && !request.url().startsWith(server.url) && problems.push(request.url()),
  );
  try {
    await page.goto(`${server.url}/graphiql`);
    await page.getByText('maxAnnotated').waitFor();
    await page
      .getByRole('button', { name: /^(Run|Execute)/ })
      .first()
      .click();
    await page.getByText('"SUCCEEDED"').waitFor();
    expect(problems).toEqual([]);
  } finally {
    await browser.close();
  }
});
