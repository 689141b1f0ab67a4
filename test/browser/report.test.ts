import { pathToFileURL } from 'node:url';
import { scratchFile } from '../support/commands.js';
import { storeEveryAnalysis } from '../support/everyAnalysis.js';
import { importWorld } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { useVisitor } from './Visitor.js';

const MARKUP = '</title></style><img src=x><script>document.title = "ran"</script>';
const server = useServer(importWorld);
const visitor = useVisitor(server);

test('a report of every kind of result opens with no network, and users’ text stays text', async () => {
  await storeEveryAnalysis(server);
  await server.get('mutation ($name: String!) { updateStudy(name: "trial", changes: { name: $name }) { id } }', {
    name: MARKUP,
  });
  const { nodes } = await server.get('{ runs(filter: { dataset: "planted" }) { nodes { id analysis } } }');
  const starred = [...new Map(nodes.map(({ analysis, id }) => [analysis, id])).values()];
  for (const id of starred) {
    await server.get('mutation ($id: ID!, $changes: RunChanges!) { updateRun(id: $id, changes: $changes) { id } }', {
      id,
      changes: { starred: true, title: MARKUP, note: MARKUP },
    });
  }
  await visitor.open('/runs');
  await visitor.follow('Report of starred runs');
  await visitor.field('Study').selectOption(MARKUP);
  await visitor.page.getByRole('heading', { name: `Report on ${MARKUP}` }).waitFor();
  const { content } = await visitor.download('Save as HTML');

  const context = await visitor.page.context().browser().newContext({ offline: true });
  const reader = await context.newPage();
  const requests = [];
  reader.on('request', (request) => requests.push(request.url()));
  const address = pathToFileURL(scratchFile('report.html', content)).href;
  await reader.goto(address);
  expect(requests.filter((url) => !url.startsWith('data:'))).toEqual([address]);
  expect(await reader.title()).toBe(`Report on ${MARKUP}`);
  expect(await reader.locator('article > header h2').allTextContents()).toEqual(starred.map(() => MARKUP));
  expect(await reader.locator('script, img, a, button, select, input, .loading').count()).toBe(0);
  expect(await reader.getByRole('region', { name: 'Methods' }).count()).toBe(starred.length);
  expect(await reader.locator('.paper > svg').count()).toBeGreaterThan(starred.length);
  expect((await reader.locator('.caption').allTextContents()).join()).not.toMatch(/click/i);
  expect(await reader.locator('.figure:empty').count()).toBe(0);
});
