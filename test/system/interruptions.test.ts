import { deserialize, serialize } from '../../src/store/serialization.js';
import { eventually } from '../support/commands.js';
import { holdLock } from '../support/holdLock.js';
import { BY_CLASS, endless, importWorld, PLANTED } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer(importWorld);
const run = (id, fields = 'status', wait = 0) => server.get(`{ run(id: "${id}", wait: ${wait}) { ${fields} } }`);
const change = (mutation, id, fields = '{ status }') => server.get(`mutation { ${mutation}(id: "${id}") ${fields} }`);
const finished = (analysis, input, fields = 'id status') => server.ask(analysis, input, fields, 'wait: 60');

describe('cancel and retry', () => {
  test('a cancelled run stays so until it is retried, under the same id', async () => {
    const { id } = await server.ask('biclustering', endless(1));
    await eventually(async () => (await run(id, 'progress')).progress > 0);
    expect(await change('cancelRun', id)).toEqual({ status: 'CANCELLED' });
    expect(await server.ask('biclustering', endless(1), 'id status result { id }')).toEqual({
      id,
      status: 'CANCELLED',
      result: null,
    });
    await change('retryRun', id);
    await eventually(async () => (await run(id, 'provenance { attempts }')).provenance.attempts === 2);
    await change('cancelRun', id);
  });

  /** Keeps every run that is not yet stored from ending. */
  const stallResults = () => holdLock(server.databaseUrl, 'LOCK "ResultSummary" IN SHARE MODE');

  test('a cancel takes the stages that nobody else wants, and asking for one of those revives it', async () => {
    const lock = await stallResults();
    const groups = { ...BY_CLASS, levels: ['C', 'B'] };
    const enrich = (minTermSize) =>
      server.ask(
        'enrichment',
        { source: { groups }, annotations: 'world', settings: { minTermSize } },
        'id stages { id }',
      );
    const stageAfterCancelling = async ({ id }) =>
      (await change('cancelRun', id, '{ stages { status } }')).stages[0].status;
    const [first, second] = [await enrich(5), await enrich(6)];
    expect(await stageAfterCancelling(first)).toMatch(/QUEUED|RUNNING/);
    expect(await stageAfterCancelling(second)).toBe('CANCELLED');

    expect(await server.ask('differentialExpression', { groups, annotations: 'world' })).toEqual({
      id: first.stages[0].id,
      status: expect.stringMatching(/QUEUED|RUNNING/),
    });
    expect(await stageAfterCancelling(await enrich(7))).toMatch(/QUEUED|RUNNING/);
    await lock.release();
  });

  test('a run fails with its stage, and its retry restarts both', async () => {
    const lock = await stallResults();
    const input = { source: { groups: { ...BY_CLASS, levels: ['C', 'A'] } }, annotations: 'world' };
    const { id, stages } = await server.ask('enrichment', input, 'id stages { id }');
    await change('cancelRun', stages[0].id);
    expect(await run(id, 'status error { code retryable }')).toEqual({
      status: 'FAILED',
      error: { code: 'STAGE_FAILED', retryable: true },
    });
    await change('retryRun', id);
    await lock.release();
    expect(await run(id, 'status error { code } stages { status }', 60)).toEqual({
      status: 'SUCCEEDED',
      error: null,
      stages: [{ status: 'SUCCEEDED' }],
    });
  });

  test('leave a finished run as it is', async () => {
    const { id } = await finished('quality', { matrix: PLANTED });
    expect([await change('cancelRun', id), await change('retryRun', id)]).toEqual([
      { status: 'SUCCEEDED' },
      { status: 'SUCCEEDED' },
    ]);
    await expect(change('cancelRun', 'run_999999')).rejects.toThrow('NOT_FOUND');
    expect(await run('nonsense')).toBeNull();
  });
});

describe('a run that is divided into parts', () => {
  const leftovers = () =>
    server.sql('SELECT FROM "Task" WHERE "parentId" IS NOT NULL UNION ALL SELECT FROM "PartChunk"');
  const awaitPart = () =>
    eventually(async () => (await server.sql(`SELECT id FROM "Task" WHERE kind = 'PART' AND status = 'RUNNING'`))[0]);

  test('is one run to its client, fails with a part, and leaves nothing when it ends in any way', async () => {
    await finished('geneSelection', { groups: BY_CLASS, annotations: 'world', training: { evaluation: 'HOLDOUT' } });
    expect(await leftovers()).toEqual([]);

    const input = { groups: BY_CLASS, annotations: 'world', randomSets: 199, training: { forest: { trees: 2000 } } };
    const { id } = await server.ask('geneSelection', input);
    const part = await awaitPart();
    const { status, progress, provenance } = await run(id, 'status progress provenance { attempts }');
    expect([status, progress >= 0.3, provenance.attempts]).toEqual(['RUNNING', true, 1]);
    expect(await server.get('{ runs(filter: { status: RUNNING }) { nodes { id } } }')).toEqual({ nodes: [{ id }] });

    await server.sql(
      `UPDATE "Task" SET status = 'FAILED', "errorCode" = 'OUT_OF_MEMORY', "errorMessage" = 'Full.' WHERE id = $1`,
      [part.id],
    );
    expect(await run(id, 'error { code message }', 60)).toEqual({ error: { code: 'OUT_OF_MEMORY', message: 'Full.' } });
    await eventually(async () => (await leftovers()).length === 0);

    for (const [mutation, fields] of [
      ['cancelRun', '{ id }'],
      ['deleteRun', ''],
    ]) {
      await change('retryRun', id);
      await awaitPart();
      await change(mutation, id, fields);
      await eventually(async () => (await leftovers()).length === 0);
    }
  });

  test('hands on typed arrays each with its own buffer, shared if it was', () => {
    const shared = new Float64Array(new SharedArrayBuffer(32), 8, 2).fill(0.1);
    const sent = { odd: Uint8Array.of(1, 2, 3), shared, byName: new Map([['a', Int32Array.of(5, -6).subarray(1)]]) };
    const { odd, shared: received, byName } = deserialize(serialize(sent));
    const facts = (array) => [array.constructor.name, array.buffer.constructor.name, array.buffer.byteLength, ...array];
    expect([odd, received, byName.get('a')].map(facts)).toEqual([
      ['Uint8Array', 'ArrayBuffer', 3, 1, 2, 3],
      ['Float64Array', 'SharedArrayBuffer', 16, 0.1, 0.1],
      ['Int32Array', 'ArrayBuffer', 4, -6],
    ]);
  });
});
