import { createContext, type ReactNode, use, useState } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { type TypedDocumentNode, useClient } from 'urql';
import { runAddress } from '../addresses.js';
import { useShownQuery } from '../api/shownQueries.js';
import { dataOf, useAction } from '../api/useAction.js';
import { usePreview } from '../api/usePreview.js';
import {
  CheckDesignDocument,
  type GroupsInput,
  type RunStatus,
  type StartedFragment,
} from '../generated/operations.js';
import { Boundary } from '../parts/Boundary.js';
import { Card } from '../parts/Card.js';
import { Icon } from '../parts/Icon.js';
import { ErrorNotice, Notice } from '../parts/Notice.js';
import { Confounders, DesignFacts } from '../results/DesignFacts.js';
import { errorMessage } from '../wording.js';
import { type Binding, type Field, fieldsOf } from './Binding.js';
import { DroppedNames } from './DroppedNames.js';
import { forgetDrafts, useDraft } from './useDraft.js';

/** The input of a stored run that the form starts from, if any. */
export const EarlierInput = createContext<unknown>(undefined);

const STORED: Record<RunStatus, string> = {
  QUEUED: 'This very run is waiting for its turn.',
  RUNNING: 'This very run is under way.',
  SUCCEEDED: 'This very run is stored, so its result opens at once.',
  FAILED: 'This very run has failed before.',
  CANCELLED: 'This very run was cancelled before. It can be started again.',
};

interface Props<Input> {
  query: TypedDocumentNode<{ run: StartedFragment | null }, { input: Input; start: boolean }>;
  initial: NoInfer<Input>;
  /** The comparison whose design is shown beside the form. */
  groupsOf?: (input: Input) => GroupsInput | undefined;
  /** False if the analysis tests no genes, so that the design's test is beside the point. */
  tested?: boolean;
  /** What the user has yet to fill in, if anything. */
  lacks?: (input: Input) => string | false;
  children: (field: Field<Input>, bind: Binding<Input>) => ReactNode;
}

/** A form whose state is the analysis's input itself. The server checks it while it is filled in. */
export function RunForm<Input extends object>({
  query,
  initial,
  groupsOf,
  tested = true,
  lacks,
  children,
}: Props<Input>): ReactNode {
  const client = useClient();
  const navigate = useNavigate();
  const { pathname, search } = useLocation();
  const [fresh] = useState((use(EarlierInput) as Input | undefined) ?? initial);
  const key = `form ${pathname}${search}\n`;
  const bind = useDraft(key, fresh);
  const input = bind.value;
  const [refusedInput, setRefusedInput] = useState<Input>();
  const [resets, setResets] = useState(0);
  const starting = useAction();
  const lacking = lacks?.(input);
  const groups = groupsOf?.(input);
  const check = usePreview(query, lacking ? null : { input, start: false });
  const design = usePreview(CheckDesignDocument, groups && !lacking ? { groups } : null).data?.design;
  const stored = !check.stale && check.data?.run;
  useShownQuery(query, { input, start: true });

  function reset(): void {
    bind.discard();
    setResets(resets + 1);
  }

  async function start(): Promise<void> {
    setRefusedInput(input);
    const { run } = await dataOf(client.query(query, { input, start: true }, { requestPolicy: 'network-only' }));
    await navigate(runAddress(run!.id));
    forgetDrafts(key);
  }

  return (
    <form
      className="with-side"
      onSubmit={(event) => {
        event.preventDefault();
        starting.perform(start);
      }}
    >
      <div className="stack">
        <Boundary key={resets}>{children(fieldsOf(bind), bind)}</Boundary>
      </div>
      <div className="side">
        <Card title="Before you start">
          {design && <DesignFacts design={tested ? design : { ...design, test: null, subjectUse: 'NONE' }} />}
          {design && <Confounders design={design} />}
          <DroppedNames input={input} />
          <div role="status">
            {lacking ? (
              <Notice>{lacking}</Notice>
            ) : check.error ? (
              <Notice tone="error">{errorMessage(check.error)}</Notice>
            ) : stored ? (
              <Notice tone={stored.status === 'SUCCEEDED' ? 'success' : 'note'}>{STORED[stored.status]}</Notice>
            ) : (
              <p className="muted">{check.stale ? 'Checking the settings…' : 'The settings are in order.'}</p>
            )}
          </div>
          {refusedInput === input && !check.error && <ErrorNotice error={starting.error} />}
          <button className="primary" disabled={starting.busy || !!lacking}>
            <Icon name="play" />
            {stored ? 'Open the run' : 'Start'}
          </button>
          {bind.isChanged && (
            <button type="button" className="quiet" onClick={reset}>
              Reset the form
            </button>
          )}
        </Card>
      </div>
    </form>
  );
}
