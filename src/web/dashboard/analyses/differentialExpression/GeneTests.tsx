import { type ReactNode, useMemo } from 'react';
import { Link } from 'react-router';
import { geneAddress, termAddress, useChoice } from '../../addresses.js';
import { useResult, useResultList } from '../../api/useResult.js';
import { Figure } from '../../figures/Figure.js';
import {
  DifferentialDocument,
  GeneTestsDocument,
  type TestedGeneFragment as Test,
} from '../../generated/operations.js';
import { groupBy } from '../../groupBy.js';
import { Detail } from '../../parts/Detail.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { useRun } from '../../runs/RunScope.js';
import { type Column, number, pValue, qValue, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { capitalized, formatLog10, formatP, rowName } from '../../wording.js';
import { drawChangeByMean, drawVolcano } from './drawTests.js';
import { RScript } from './RScript.js';
import { TestedProfile, useScoredOntology } from './TestedProfile.js';
import { useMeasure } from './useMeasure.js';

const MOST_MEDIANS = 8;

function TestDetail({ test, onClose }: { test: Test; onClose: () => void }): ReactNode {
  const { annotations } = useRun();
  const ontology = useScoredOntology();
  const { noun, change } = useMeasure();
  const { gene, term, labels } = test.row;
  const address = term
    ? termAddress(ontology!, term.accession)
    : gene && geneAddress(annotations!.name, gene.accession);
  const page = address && (
    <Link className="button" to={address}>
      Open the {term ? 'term' : 'gene'}'s page
    </Link>
  );
  return (
    <Detail subject={labels[0]} kicker={capitalized(noun)} title={rowName(test.row)} actions={page} onClose={onClose}>
      <Stats>
        {change && <Stat label={change.name} value={change.of(test)} />}
        <Stat label="p" value={formatLog10(test.pValue.log10P)} />
        <Stat label="q" value={formatP(test.pValue.adjusted!)} />
      </Stats>
      <TestedProfile test={test} />
    </Detail>
  );
}

/** A row goes by its label. Rows may share one, and then all but the strongest get a number too. */
function keysOf(tests: Test[]): Map<Test, string> {
  const namesakes = [...groupBy(tests, ({ row }) => row.labels[0])];
  return new Map(
    namesakes.flatMap(([label, ofLabel]) =>
      ofLabel.map((test, index) => [test, index === 0 ? label : `${label} (${index + 1})`] as const),
    ),
  );
}

/** Every gene's test, as plots and as a table. */
export function GeneTests(): ReactNode {
  const { groups, trend } = useResult(DifferentialDocument).design;
  const measure = useMeasure();
  const { noun, change } = measure;
  const tests = useResultList(GeneTestsDocument, (result) => result.tests);
  const [picked, pick] = useChoice('gene');
  const keys = useMemo(() => keysOf(tests), [tests]);
  const isPicked = (test: Test): boolean => keys.get(test) === picked;
  const pickedTest = tests.find(isPicked);

  const columns: Column<Test>[] = [
    text(capitalized(noun), (test) => rowName(test.row), noun === 'set' ? { width: 280 } : {}),
    text('Rows', (test) => test.row.labels.join(', ')),
    ...(change ? [number(change.name, change.of)] : []),
    number('Statistic', (test) => test.statistic, { hint: 'Kruskal–Wallis H, or the moderated t or F' }),
    pValue('p', (test) => test.pValue),
    qValue('q', (test) => test.pValue),
    number('Mean', (test) => test.mean),
    ...groups
      .slice(0, trend ? 0 : MOST_MEDIANS)
      .map(({ name }, group) => number(`Median, ${name}`, (test: Test) => test.medians[group])),
  ];
  const figure = { data: { tests, measure, keys }, table: { rows: tests, columns }, picked, onPick: pick };

  return (
    <>
      <div className="pair">
        <Figure
          title={change ? 'Volcano plot' : 'Evidence against expression'}
          caption={`Each point is a ${noun}; the dashed line is q = 0.05. Click one for its values.${change ? '' : ' This question has no single fold change.'}`}
          draw={drawVolcano}
          {...figure}
        />
        {change && (
          <Figure
            title="Change against expression"
            caption={`Shows whether the changes are confined to ${noun === 'set' ? 'sets with low scores' : 'weakly expressed genes'}.`}
            draw={drawChangeByMean}
            {...figure}
          />
        )}
      </div>
      <TableCard
        title={`${capitalized(noun)} tests`}
        rows={tests}
        columns={columns}
        isPicked={isPicked}
        onPick={(test) => pick(keys.get(test)!)}
      />
      <RScript />
      {pickedTest && <TestDetail test={pickedTest} onClose={() => pick(null)} />}
    </>
  );
}
