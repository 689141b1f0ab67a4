import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { datasetAddress, geneAddress, termAddress } from '../../addresses.js';
import { useAnswer } from '../../api/useAnswer.js';
import { type Bars, drawBars } from '../../figures/drawBars.js';
import { Figure } from '../../figures/Figure.js';
import { ImportancesDocument } from '../../generated/operations.js';
import { Picker } from '../../parts/Picker.js';
import { usePicker } from '../../parts/usePicker.js';
import { useRun } from '../../runs/RunScope.js';
import { number, tableOf, text } from '../../tables/columns.js';
import { counted, rowName } from '../../wording.js';
import { largestSize, TERM_SIZES } from '../enrichment/topTerms.js';
import { forestOf } from './forestOf.js';

type Bar = Bars['bars'][number];

export function Importances({ id, classes, analysed }: { id: string; classes: string[]; analysed: number }): ReactNode {
  const { annotations, dataset } = useRun();
  const navigate = useNavigate();
  // Sizes count the genes of the matrix, so in a small one even the roots of GO have few.
  const size = usePicker('shap-size', TERM_SIZES, analysed > 5000 ? 'up-to-500' : 'up-to-50');
  const { geneImportance, termImportance, importanceTrees } = forestOf(
    useAnswer(ImportancesDocument, { id, maxAnnotated: largestSize(size.value) }),
  );

  const genes = geneImportance.nodes.map(({ row, shapByClass, rankRange }) => ({
    name: rowName(row),
    note:
      rankRange &&
      (rankRange.best === rankRange.worst
        ? `place ${rankRange.best}`
        : `places ${rankRange.best} to ${rankRange.worst}`),
    values: shapByClass,
    key: row.gene
      ? geneAddress(annotations!.name, row.gene.accession)
      : datasetAddress(dataset!.name, { view: 'gene', row: row.labels[0] }),
  }));
  const terms = termImportance.nodes.map(({ term, shapByClass }) => ({
    name: term.name,
    values: shapByClass,
    key: termAddress(annotations!.ontology.name, term.accession),
  }));
  const figure = (what: string, bars: Bar[], rest: { caption: string; controls?: ReactNode }): ReactNode => (
    <Figure
      title={`Top ${what.toLowerCase()}s by SHAP`}
      {...rest}
      draw={drawBars}
      data={{ bars, series: classes, seriesTitle: 'Class', axis: 'Mean absolute SHAP value' }}
      table={tableOf(bars, [
        text(what, (bar) => bar.name),
        ...classes.map((name, index) => number(name, (bar: Bar) => bar.values[index])),
        ...(bars.some((bar) => bar.note) ? [text('Under another seed', (bar: Bar) => bar.note)] : []),
      ])}
      empty={`The forest relies on no such ${what.toLowerCase()}.`}
      onPick={(address) => void navigate(address)}
    />
  );

  return (
    <div className="pair">
      {figure('Gene', genes, {
        caption:
          "How far a gene moves the forest's probability of each class, on average. " +
          (importanceTrees
            ? `It was measured on ${counted(importanceTrees, 'tree')}; beside it are the places that another seed could give. `
            : '') +
          'Click one to open it.',
      })}
      {annotations &&
        figure('Term', terms, {
          caption: "The same, summed over each term's genes, which favours large terms.",
          controls: <Picker label="Size" {...size} />,
        })}
    </div>
  );
}
