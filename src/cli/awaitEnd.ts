import { setTimeout as sleep } from 'node:timers/promises';
import { Presets, SingleBar } from 'cli-progress';
import { type ErrorCode, OntomicsError } from '../base/OntomicsError.js';
import type { RunError, RunStatus } from '../generated/graphql.js';
import type { Client } from './Client.js';

interface State {
  status: RunStatus;
  progress: number;
  step: string | null;
  error: Pick<RunError, 'code' | 'message'> | null;
  stages?: State[];
}

const STATE = 'status progress step error { code message }';
const FIELDS = { import: STATE, run: `${STATE} stages { ${STATE} stages { ${STATE} } }` };

/** How long a server or its database may be away, as for a restart, before the wait is given up. */
const PATIENCE_MS = 60_000;
const RETRY_MS = 1000;
const PASSING_ERRORS: string[] = ['SETUP', 'UNAVAILABLE'];

async function patiently<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof OntomicsError && PASSING_ERRORS.includes(error.code)) || Date.now() > deadline)
        throw error;
    }
    await sleep(RETRY_MS);
  }
}

/** The stage that is being worked on, while the run itself is still queued. */
function busiest(state: State): State {
  return (state.stages ?? []).map(busiest).find(({ status }) => status === 'RUNNING') ?? state;
}

/** Shows a progress bar on a terminal until the run or import has ended, and throws unless it succeeded. */
export async function awaitEnd(client: Client, kind: keyof typeof FIELDS, id: string): Promise<void> {
  const query = `query ($id: ID!) { state: ${kind}(id: $id, wait: 1) { ${FIELDS[kind]} } }`;
  const bar = new SingleBar({ format: '{bar} {percentage}%  {step}', clearOnComplete: true }, Presets.shades_classic);
  bar.start(1, 0, { step: 'Queued' });
  try {
    for (;;) {
      const { state } = await patiently(() => client.request<{ state: State | null }>(query, { id }));
      if (!state) throw new OntomicsError('NOT_FOUND', `The ${kind} was deleted.`);
      if (state.status === 'SUCCEEDED') return;
      if (state.error) throw new OntomicsError(state.error.code as ErrorCode, state.error.message);
      if (state.status === 'CANCELLED') {
        const cure = kind === 'run' ? ` \`ontomics retry ${id}\` starts it again.` : '';
        throw new OntomicsError('BAD_USER_INPUT', `The ${kind} was cancelled.${cure}`);
      }
      const { progress, step } = busiest(state);
      bar.update(progress, { step: step ?? 'Queued' });
    }
  } finally {
    bar.stop();
  }
}
