import { Fragment, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useClient } from 'urql';
import { runAddress } from '../../addresses.js';
import { resultOf } from '../../api/resultOf.js';
import { useSession } from '../../api/Session.js';
import { dataOf, useAction } from '../../api/useAction.js';
import { useFreshAnswer } from '../../api/useAnswer.js';
import {
  type ComparisonInput,
  SimilarContrastsDocument,
  type SimilarFragment,
  StartComparisonDocument,
} from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';
import { TermLink } from '../../parts/links.js';
import { ErrorNotice } from '../../parts/Notice.js';
import { Picker } from '../../parts/Picker.js';
import { usePicker } from '../../parts/usePicker.js';
import { useRun } from '../../runs/RunScope.js';
import { counted, formatNumber, formatPercent } from '../../wording.js';

function describeLikeness(other: SimilarFragment, ownDataset: string): string {
  const { effectCorrelation, sharedGeneCount, standing, variantCount, run } = other;
  return [
    `Correlation ${formatNumber(effectCorrelation)} over ${counted(sharedGeneCount, 'shared gene')}`,
    standing !== null && `stronger than ${formatPercent(standing, 0)} of the store’s other pairs`,
    variantCount > 0 && `${counted(variantCount, 'variant')} not shown`,
    other.dataset?.name === ownDataset && 'from the same dataset',
    !run && 'imported results',
  ]
    .filter(Boolean)
    .join(' · ');
}

function Likeness({ other }: { other: SimilarFragment }): ReactNode {
  const { annotations, dataset } = useRun();
  const { name, run, sharedSampleCount, agreeingTerms } = other;
  return (
    <div>
      {run ? <Link to={runAddress(run.id)}>{name}</Link> : name}
      <small>{describeLikeness(other, dataset!.name)}</small>
      {!!sharedSampleCount && (
        <small>
          <strong>It shares {counted(sharedSampleCount, 'sample')} with this test,</strong> so it is no independent
          evidence.
        </small>
      )}
      {agreeingTerms.length > 0 && (
        <small>
          {other.effectCorrelation < 0 ? 'Reversed there: ' : 'In both: '}
          {agreeingTerms.map(({ term, up }, index) => (
            <Fragment key={term.accession}>
              {index > 0 && '; '}
              <TermLink term={term} ontology={annotations!.ontology.name} /> {up ? 'rises' : 'falls'}
            </Fragment>
          ))}
        </small>
      )}
    </div>
  );
}

function SimilarContrasts(): ReactNode {
  const client = useClient();
  const navigate = useNavigate();
  const { mayChange } = useSession();
  const { busy, error, perform } = useAction();
  const order = usePicker('likeness', { alike: 'The most alike', opposite: 'The most opposite' });
  const opposite = order.value === 'opposite';
  // The list grows with the store, unlike the rest of a result.
  const { similar } = resultOf(useFreshAnswer(SimilarContrastsDocument, { id: useRun().id, opposite }));

  async function compare(input: ComparisonInput): Promise<void> {
    const request = client.query(StartComparisonDocument, { input, start: true }, { requestPolicy: 'network-only' });
    await navigate(runAddress((await dataOf(request)).run!.id));
  }
  return (
    <Card
      title="What else looks like this?"
      caption="Other stored tests and imported results, by the correlation of their genes’ changes. One that runs the opposite way may suggest a treatment."
      actions={<Picker label="Show" {...order} />}
    >
      <ErrorNotice error={error} />
      {similar.length === 0 && <p className="nothing">No other stored test shares enough genes with this one.</p>}
      <ul className="list">
        {similar.map((other) => (
          <li key={other.run?.id ?? other.name}>
            <Likeness other={other} />
            {mayChange && other.comparisonInput !== null && (
              <button
                disabled={busy}
                aria-label={`Compare with ${other.name}`}
                onClick={() => perform(() => compare(other.comparisonInput as ComparisonInput))}
              >
                Compare
              </button>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}

/** The store's other contrasts, by how their genes' changes go with those of this test. */
export function Similar(): ReactNode {
  // It has no figure, and would make the server read every stored test for each list of figures.
  return import.meta.env.SSR ? null : <SimilarContrasts />;
}
