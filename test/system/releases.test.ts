// Each release leaves a backup of a store with every kind of result, and what it answered about them.
// RECORD_RELEASE=<version> adds one.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { schema } from '../../src/api/schema.js';
import { runCommand } from '../support/commands.js';
import { storeEveryAnalysis } from '../support/everyAnalysis.js';
import { operationsForEveryField } from '../support/everyField.js';
import { importWorld } from '../support/smallWorld.js';
import { TestServer } from '../support/TestServer.js';

const RELEASES = 'test/fixtures/releases';
/** These say what the program can do now, not what it stored. */
const MAY_CHANGE = / outdated(?= )| (downloads|figures) { __typename }/g;

async function withServer(work) {
  const server = await new TestServer([], { ONTOMICS_THREADS: '1' }).start();
  const command = async (...args) =>
    expect(await runCommand(args, { env: { DATABASE_URL: server.databaseUrl } })).toMatchObject({ code: 0 });
  await work(server, command).finally(() => server.stop());
}

async function record(folder, server, command) {
  await importWorld(server);
  // Runs are reached through their list, since a later method version is right not to find them by their inputs.
  const known = Object.entries(await storeEveryAnalysis(server)).filter(([, text]) => !text.startsWith('input:'));
  const answers = {};
  const send = async (whole) => {
    const text = whole.replaceAll(MAY_CHANGE, '');
    const answer = await server.send(text);
    if (!answer.errors) answers[text] = answer.data;
    return answer;
  };
  await operationsForEveryField(schema, { ...Object.fromEntries(known), 'Query.runs': 'first: 100' }, send);
  mkdirSync(folder);
  await command('backup', join(folder, 'store.backup'));
  writeFileSync(join(folder, 'answers.json.gz'), gzipSync(JSON.stringify(answers)));
}

beforeAll(async () => {
  const version = process.env.RECORD_RELEASE;
  if (version) await withServer((server, command) => record(join(RELEASES, version), server, command));
});

test('what each release stored opens, and gives the answers that it gave then', async () => {
  for (const version of readdirSync(RELEASES)) {
    await withServer(async (server, command) => {
      await command('restore', join(RELEASES, version, 'store.backup'));
      const answers = JSON.parse(String(gunzipSync(readFileSync(join(RELEASES, version, 'answers.json.gz')))));
      expect(Object.keys(answers).length).toBeGreaterThan(100);
      for (const [text, data] of Object.entries(answers)) {
        // A later version may have more mutations, but none fewer.
        if (data.viewer?.mutations) data.viewer.mutations = expect.arrayContaining(data.viewer.mutations);
        expect([version, text, await server.send(text)]).toEqual([version, text, { data }]);
      }
    });
  }
});
