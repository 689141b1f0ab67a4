import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import { runAddress } from '../addresses.js';
import { useAnalyses } from '../analyses/AnalysisDescription.js';
import { Card } from '../parts/Card.js';
import { CopyButton } from '../parts/CopyButton.js';
import { Facts } from '../parts/Stats.js';
import { formatNumber, inWords } from '../wording.js';
import { useRun } from './RunScope.js';

export function MethodsCard(): ReactNode {
  const analyses = useAnalyses();
  const { id, methods, provenance, stages } = useRun();
  if (!methods) return null;
  const copy = <CopyButton text={[methods.text, '', ...methods.references].join('\n')}>Copy</CopyButton>;
  const stageLinks = stages.map((stage, index) => (
    <Fragment key={stage.id}>
      {index > 0 && ', '}
      <Link to={runAddress(stage.id)}>
        {analyses[stage.analysis].name} {stage.dataset && `of ${stage.dataset.name}`}
      </Link>
    </Fragment>
  ));
  const sources = provenance.sources.map(({ kind, name, digest }) => (
    <div key={`${kind} ${name} ${digest}`}>
      {inWords(kind)} {name} <code className="muted">{digest.slice(0, 12)}</code>
    </div>
  ));

  return (
    <Card title="Methods" actions={copy}>
      <div className="methods" role="group" aria-label="Text and references" tabIndex={0}>
        <p>{methods.text}</p>
        {methods.references.length > 0 && (
          <ul className="references">
            {methods.references.map((reference) => (
              <li key={reference}>{reference}</li>
            ))}
          </ul>
        )}
      </div>
      <details>
        <summary>Settings and sources</summary>
        <div className="stack">
          <Facts
            facts={{
              Run: <Link to={runAddress(id)}>{id}</Link>,
              'Computed by': `Ontomics ${provenance.programVersion}, in ${formatNumber(provenance.seconds ?? 0)} s`,
              'Rests on': stages.length > 0 ? stageLinks : null,
              Read: sources,
            }}
          />
          <pre tabIndex={0}>{JSON.stringify(provenance.input, null, 2)}</pre>
        </div>
      </details>
    </Card>
  );
}
