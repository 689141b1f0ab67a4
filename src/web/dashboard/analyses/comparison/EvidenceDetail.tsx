import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { geneAddress, termAddress } from '../../addresses.js';
import { useResult } from '../../api/useResult.js';
import type { Effect } from '../../figures/drawIntervals.js';
import { Effects } from '../../figures/Effects.js';
import {
  GeneByStudyDocument,
  type StudyOutcome,
  type TermByStudyFragment,
  TermsByStudyDocument,
} from '../../generated/operations.js';
import { Detail } from '../../parts/Detail.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { useRun } from '../../runs/RunScope.js';
import { number, qValue, tableOf, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { formatLog10, formatP, formatPercent } from '../../wording.js';
import { shiftVerdict } from '../enrichment/shiftColumns.js';
import { type Evidence, studyName, useComparison } from './useComparison.js';

interface Props {
  accession: string;
  onClose: () => void;
}

type Study = { outcome: StudyOutcome; effect?: Pick<Effect, 'estimate' | 'lower' | 'upper'> | null };

function normalInterval(estimate: number, variance: number): Study['effect'] {
  const reach = 1.96 * Math.sqrt(variance);
  return { estimate, lower: estimate - reach, upper: estimate + reach };
}

function Pooling({
  evidence,
  studies,
  axis,
  ratios,
}: {
  evidence: Evidence;
  studies: Study[];
  axis: string;
  ratios?: boolean;
}): ReactNode {
  const comparison = useComparison();
  const { names } = comparison;
  const { replicated, replication, combined, heterogeneity, effect, leaveOneOut, restsOnStudy } = evidence;
  const effects = studies.flatMap(({ outcome, effect }, index): Effect[] =>
    effect ? [{ name: names[index], ...effect, kind: outcome === 'SIGNIFICANT' ? 'significant' : 'other' }] : [],
  );
  if (effect) effects.push({ name: 'All studies', ...effect, kind: 'pooled' });
  return (
    <>
      <Stats>
        <Stat
          label="Replicates"
          value={replicated ? 'Yes' : 'No'}
          note={replication && `q = ${formatP(replication.adjusted!)}`}
        />
        <Stat label="Combined q" value={combined && formatP(combined.adjusted!)} />
        {leaveOneOut && (
          <Stat
            label="Leave-one-out p"
            value={formatLog10(leaveOneOut.log10P)}
            note={restsOnStudy !== null && `rests on ${studyName(comparison, restsOnStudy)}`}
          />
        )}
        <Stat label="Heterogeneity" value={heterogeneity && formatPercent(heterogeneity.iSquared, 0)} note="I²" />
      </Stats>
      <Effects
        title="Effect by study"
        caption="The pooled effect is the random-effects mean."
        effects={effects}
        axis={axis}
        ratios={ratios}
      />
    </>
  );
}

function ShiftByStudy({ line: { shift, studies } }: { line: TermByStudyFragment }): ReactNode {
  const comparison = useComparison();
  if (!shift) return null;
  const effects = comparison.order.flatMap((study): Effect[] => {
    const own = studies[study].test?.shift;
    return own
      ? [{ name: comparison.names[study], estimate: own.size, kind: own.significant ? 'significant' : 'other' }]
      : [];
  });
  const rests =
    shift.restsOnStudy === null ? '' : ` Without ${studyName(comparison, shift.restsOnStudy)} it would not.`;
  const verdict = shift.significant ? ` Taken together, it ${shiftVerdict(shift)}.${rests}` : '';
  return (
    <Effects
      title="Shift by study"
      caption={`The mean change of all its genes.${verdict}`}
      effects={effects}
      axis="Mean log₂ fold change"
    />
  );
}

export function TermEvidence({ accession, onClose }: Props): ReactNode {
  const { annotations } = useRun();
  const [found] = useResult(TermsByStudyDocument, { filter: { terms: [accession] } }).terms.nodes;
  if (!found) return null;
  const page = (
    <Link className="button" to={termAddress(annotations!.ontology.name, accession)}>
      Open the term's page
    </Link>
  );
  return (
    <Detail subject={accession} kicker={accession} title={found.term.name} actions={page} onClose={onClose}>
      <ShiftByStudy line={found} />
      <Pooling
        evidence={found}
        studies={found.studies.map(({ outcome, test }) => ({ outcome, effect: test?.oddsRatio }))}
        axis="Odds ratio"
        ratios
      />
    </Detail>
  );
}

export function GeneEvidence({ accession, onClose }: Props): ReactNode {
  const { annotations } = useRun();
  const { names } = useComparison();
  const found = useResult(GeneByStudyDocument, { accession }).genes.nodes.find(
    ({ gene }) => gene.accession === accession,
  );
  if (!found) return null;
  const imported = found.studies.flatMap((cell, study) =>
    cell.imported ? { ...cell.imported, name: names[study] } : [],
  );
  const studies = found.studies.map(({ outcome, test }) => ({
    outcome,
    effect: test?.hedgesG == null ? null : normalInterval(test.hedgesG, test.hedgesGVariance!),
  }));
  const page = (
    <Link className="button" to={geneAddress(annotations!.name, accession)}>
      Open the gene's page
    </Link>
  );
  return (
    <Detail subject={accession} kicker="Gene" title={found.gene.symbol} actions={page} onClose={onClose}>
      <Pooling evidence={found} studies={studies} axis="Hedges' g" />
      {imported.length > 0 && (
        <TableCard
          title="In imported results"
          caption="They count towards the combined q, but have no Hedges' g to pool."
          {...tableOf(imported, [
            text('Results', (row) => row.name),
            number('log₂ change', (row) => row.effect),
            qValue('q', (row) => row.pValue),
          ])}
        />
      )}
    </Detail>
  );
}
