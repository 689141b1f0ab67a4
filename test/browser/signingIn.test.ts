import { moduleGenes, tsv } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';
import { importAwkwardWorld, useRuns } from './awkwardWorld.js';
import { useVisitor } from './Visitor.js';

// One visit, on which a reader and then an analyst sign in.
const server = useServer(importAwkwardWorld);
const visitor = useVisitor(server);
const runs = useRuns(server, ['differentialExpression', 'biclustering', 'classification']);

const tokens = {};
const creation = (role) => `${role}: createToken(name: "${role}", role: ${role}) { secret }`;
beforeAll(async () =>
  Object.assign(tokens, (await server.send(`mutation { ${creation('READER')} ${creation('ANALYST')} }`)).data),
);

async function signIn(token) {
  await visitor.field('Token').fill(token);
  await visitor.press('Sign in');
}

test('a link asks for one, refuses a wrong one, and then leads on', async () => {
  await visitor.open(runs.DIFFERENTIAL_EXPRESSION);
  await visitor.inspect();
  await signIn('wrong');
  await visitor.page.getByRole('alert').waitFor();
  expect(visitor.problems.splice(0)).toEqual([expect.stringContaining('401')]);
  await signIn(tokens.READER.secret);
  await visitor.card('Volcano plot').waitFor();
});

test('a reader downloads, and is offered nothing that starts or changes anything', async () => {
  await visitor.press('Download');
  const button = await visitor.page
    .getByRole('dialog')
    .getByRole('button', { name: /as TSV$/ })
    .first()
    .getAttribute('aria-label');
  expect(
    String((await visitor.download(button)).content)
      .trim()
      .split('\n'),
  ).toHaveLength(241);

  for (const path of [
    '/',
    runs.BICLUSTERING,
    runs.CLASSIFICATION,
    '/datasets/planted?view=samples',
    '/datasets/repeat',
    '/import',
    '/new/quality',
  ]) {
    await visitor.page.goto(server.url + path);
    await visitor.page.getByRole('heading').first().waitFor();
    await visitor.settle();
    const name = /^(Analys|New|Import|Add|Choose|Change|Edit|Delete|Start|Classify)/;
    const offers = visitor.page
      .getByRole('button', { name })
      .or(visitor.page.getByRole('link', { name }))
      .or(visitor.page.getByRole('textbox'));
    expect([path, await offers.allInnerTexts()]).toEqual([path, []]);
  }
});

test('an analyst uploads, and follows the import over the WebSocket', async () => {
  await visitor.press('Sign out');
  await signIn(tokens.ANALYST.secret);
  await visitor.follow('Import');
  await visitor.openView('Gene sets');
  await visitor.choose('GMT file', 'modules.gmt', tsv([['first', 'planted', ...moduleGenes(1)]]));
  await visitor.press('Import');
  await visitor.see('Imported');

  await visitor.open('/new/biclustering?dataset=repeat');
  await visitor.openAdvanced();
  await visitor.field('Algorithm').selectOption('SMOB');
  const socket = visitor.page.waitForEvent('websocket');
  await visitor.press('Start');
  await (await socket).waitForEvent('framereceived', ({ payload }) => payload.includes('RUNNING'));
  await visitor.press('Cancel');
  await visitor.see('This run was cancelled');
});

test('GraphiQL runs a query that was handed to it, with the same token', async () => {
  await visitor.press('Show query');
  const [graphiql] = await Promise.all([visitor.page.waitForEvent('popup'), visitor.follow('Open in GraphiQL')]);
  await graphiql.getByText('RunSummary').first().waitFor();
  await graphiql
    .getByRole('button', { name: /^(Run|Execute)/ })
    .first()
    .click();
  await graphiql.getByText('"CANCELLED"').waitFor();
});
