// One visit from an empty store on, so each test builds on those before it. Expected values are the planted ones.
import { useServer } from '../support/TestServer.js';
import { analysing } from './analysing.js';
import { changing } from './changing.js';
import { importing } from './importing.js';
import { reading } from './reading.js';
import { signingIn } from './signingIn.js';
import { useVisitor } from './Visitor.js';

const server = useServer();
const visitor = useVisitor(server);
/** `runs` gathers the address of each analysis's finished run. */
const visit = { server, visitor, runs: {} };

describe('importing', () => importing(visit));
describe('each analysis is started from its form, finishes, and shows what was planted', () => analysing(visit));
describe('reading a result', () => reading(visit));
describe('changing things', () => changing(visit));

test('the pages forbid anything from outside, and other addresses are not found', async () => {
  for (const path of ['/', '/genes/world/T1', '/graphiql']) {
    expect((await fetch(server.url + path)).headers.get('content-security-policy')).toMatch(
      /^default-src 'none'; script-src 'self';/,
    );
  }
  expect((await fetch(`${server.url}/assets/absent.js`)).status).toBe(404);
  await visitor.open('/runs/run_999999');
  await visitor.see('There is no such run');
});

describe('with tokens', () => signingIn(visit));
