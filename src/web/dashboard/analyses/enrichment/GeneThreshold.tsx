import { type ReactNode, useRef, useState } from 'react';
import { useNavigate } from 'react-router';
import { useClient } from 'urql';
import { IN_PLACE, runAddress } from '../../addresses.js';
import { useSession } from '../../api/Session.js';
import { dataOf, useAction } from '../../api/useAction.js';
import { DEFAULTS } from '../../generated/defaults.js';
import { AskedInputDocument, EnrichAgainDocument, type EnrichmentInput } from '../../generated/operations.js';
import { ErrorNotice } from '../../parts/Notice.js';
import { Picker } from '../../parts/Picker.js';
import { useRun } from '../../runs/RunScope.js';

const THRESHOLDS = [0.0001, 0.001, 0.01, 0.05, 0.1, 0.2];

/** Asks for the same enrichment with another threshold, and shows it in place. `firstView` is open unless another is named. */
export function GeneThreshold({ firstView }: { firstView: string }): ReactNode {
  const client = useClient();
  const navigate = useNavigate();
  const { id, provenance } = useRun();
  const { mayChange } = useSession();
  const { error, perform } = useAction();
  const [asked, setAsked] = useState<{ from: string; value: string } | null>(null);
  const newest = useRef<string>(null);
  if (asked && asked.from !== id) setAsked(null);
  const { source, settings } = provenance.input as EnrichmentInput;
  if (!mayChange || source.list) return null;

  const own = settings?.geneThreshold ?? DEFAULTS.EnrichmentSettings.geneThreshold;
  const options = [...new Set([...THRESHOLDS, own])].sort((a, b) => a - b).map(String);
  const waitedFor = error || asked?.value === String(own) ? undefined : asked?.value;

  async function show(value: string): Promise<void> {
    const { pathname } = location;
    newest.current = value;
    setAsked({ from: id, value });
    const fresh = { requestPolicy: 'network-only' } as const;
    const { run } = await dataOf(client.query(AskedInputDocument, { id }, fresh));
    if (!run) throw new Error('This run has been deleted.');
    const earlier = run.provenance.askedInput as EnrichmentInput;
    const input = { ...earlier, settings: { ...earlier.settings, geneThreshold: Number(value) } };
    const { enrichment } = await dataOf(client.query(EnrichAgainDocument, { input }, fresh));
    // Meanwhile the user may have chosen again, or left.
    if (newest.current !== value || location.pathname !== pathname) return;
    const choices = { view: firstView, ...Object.fromEntries(new URLSearchParams(location.search)) };
    await navigate(runAddress(enrichment!.id, choices), { state: IN_PLACE });
  }

  return (
    <>
      <div className="controls">
        <Picker
          label="Gene threshold"
          options={new Map(options.map((value) => [value, `q < ${value}`]))}
          value={waitedFor ?? String(own)}
          onChange={(value) => perform(() => show(value))}
        />
        <span className="muted" role="status">
          {waitedFor && 'Testing the terms again…'}
        </span>
      </div>
      <ErrorNotice error={error} />
    </>
  );
}
