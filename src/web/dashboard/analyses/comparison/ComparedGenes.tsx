import type { ReactNode } from 'react';
import { useChoice } from '../../addresses.js';
import { useResult, useResultList } from '../../api/useResult.js';
import { Figure } from '../../figures/Figure.js';
import { ComparedGenesDocument, ComparedPairsDocument, EffectPairsDocument } from '../../generated/operations.js';
import { Boundary } from '../../parts/Boundary.js';
import { Picker } from '../../parts/Picker.js';
import { usePicker } from '../../parts/usePicker.js';
import { number, tableOf, text, yesOrNo } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { drawEffectPairs } from './drawComparison.js';
import { GeneEvidence } from './EvidenceDetail.js';
import { evidenceColumns, useComparison } from './useComparison.js';

function EffectScatter(): ReactNode {
  const { names, contrasts } = useComparison();
  const { pairs } = useResult(ComparedPairsDocument);
  const [picked, pick] = useChoice('gene');
  const named = pairs.map(
    ({ first, second }) =>
      [`${first.number}-${second.number}`, `${names[first.number - 1]} and ${names[second.number - 1]}`] as const,
  );
  const choice = usePicker('pair', new Map(named));
  const { first, second, effectCorrelation } = pairs[named.findIndex(([key]) => key === choice.value)];
  const variables = { first: first.number, second: second.number };
  const effects = useResultList(EffectPairsDocument, (result) => result.pair!.effects, variables);
  const [across, upward] = [first, second].map((contrast) => names[contrast.number - 1]);
  const [acrossUnit, upwardUnit] = [first, second].map((contrast) =>
    contrasts[contrast.number - 1].results ? 'Test statistic' : "Hedges' g",
  );
  return (
    <Figure
      title="Gene effects in two studies"
      caption={`Each gene's change, in standard deviations; for imported results, its test statistic. ${acrossUnit === upwardUnit ? 'On the dashed line, both are equal. ' : ''}${effectCorrelation === null ? '' : `The correlation is ${effectCorrelation.toFixed(2)}.`}`}
      controls={pairs.length > 1 && <Picker label="Studies" {...choice} />}
      draw={drawEffectPairs}
      data={{ effects, across, upward, acrossUnit, upwardUnit }}
      table={tableOf(effects, [
        text('Gene', (row) => row.gene.symbol),
        number(across, (row) => row.first),
        number(upward, (row) => row.second),
        yesOrNo('Replicates', (row) => row.replicated),
      ])}
      empty="Effects need one fold change in both studies, and genes in common."
      picked={picked}
      onPick={pick}
    />
  );
}

function GeneTable(): ReactNode {
  const [picked, pick] = useChoice('gene');
  const shown = usePicker(
    'genes',
    { replicated: 'Those that replicate', all: 'All genes' },
    useComparison().replicatedGeneCount > 0 ? 'replicated' : 'all',
  );
  const filter = { replicated: shown.value === 'replicated' || undefined };
  const genes = useResultList(ComparedGenesDocument, (result) => result.genes, { filter });
  const columns = evidenceColumns("Hedges' g", useComparison()).filter(
    ({ name }) => !['Significant in', 'Combined p'].includes(name),
  );
  return (
    <TableCard
      title="Genes across studies"
      controls={<Picker label="Show" {...shown} />}

      {...tableOf(genes, [text('Gene', ({ gene }) => gene.symbol, { width: 96 }), ...columns])}
      isPicked={({ gene }) => gene.accession === picked}
      onPick={({ gene }) => pick(gene.accession)}
      visibleRows={14}
    />
  );
}

export function ComparedGenes(): ReactNode {
  const [picked, pick] = useChoice('gene');
  return (
    <>
      <div className="pair">
        <Boundary>
          <EffectScatter />
        </Boundary>
        <Boundary>
          <GeneTable />
        </Boundary>
      </div>
      <Boundary>{picked && <GeneEvidence accession={picked} onClose={() => pick(null)} />}</Boundary>
    </>
  );
}
