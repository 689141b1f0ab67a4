import { type ReactNode, useMemo } from 'react';
import { Link } from 'react-router';
import { geneAddress, useChoice } from '../../addresses.js';
import { useResult, useResultList } from '../../api/useResult.js';
import { GeneProfile, RowProfile } from '../../dataset/Profile.js';
import { Figure } from '../../figures/Figure.js';
import {
  DifferentialDocument,
  GeneTestsDocument,
  type TestedGeneFragment as Test,
} from '../../generated/operations.js';
import { Detail } from '../../parts/Detail.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { groupsOf } from '../../runs/describeRun.js';
import { useRun } from '../../runs/RunScope.js';
import { type Column, number, pValue, qValue, text } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { formatLog10, formatP, rowName } from '../../wording.js';
import { change, changeName, drawChangeByMean, drawVolcano } from './drawTests.js';

const MOST_MEDIANS = 8;

function TestDetail({ test, onClose }: { test: Test; onClose: () => void }): ReactNode {
  const run = useRun();
  const { gene, labels } = test.row;
  const profile = { dataset: run.dataset!.name, name: rowName(test.row), within: groupsOf(run) };
  const genePage = gene && (
    <Link className="button" to={geneAddress(run.annotations!.name, gene.accession)}>
      Open the gene's page
    </Link>
  );
  return (
    <Detail subject={labels[0]} kicker="Gene" title={rowName(test.row)} actions={genePage} onClose={onClose}>
      <Stats>
        <Stat label={changeName(test.medians)} value={change(test)} />
        <Stat label="p" value={formatLog10(test.pValue.log10P)} />
        <Stat label="q" value={formatP(test.pValue.adjusted!)} />
      </Stats>
      {gene ? (
        <GeneProfile {...profile} annotations={run.annotations!.name} accession={gene.accession} />
      ) : (
        <RowProfile {...profile} label={labels[0]} />
      )}
    </Detail>
  );
}

/** A row goes by its label. Rows may share one, and then all but the strongest get a number too. */
function keysOf(tests: Test[]): Map<Test, string> {
  const namesakes = [...Map.groupBy(tests, ({ row }) => row.labels[0])];
  return new Map(
    namesakes.flatMap(([label, ofLabel]) =>
      ofLabel.map((test, index) => [test, index === 0 ? label : `${label} (${index + 1})`] as const),
    ),
  );
}

/** Every gene's test, as plots and as a table. */
export function GeneTests(): ReactNode {
  const { groups } = useResult(DifferentialDocument).design;
  const tests = useResultList(GeneTestsDocument, (result) => result.tests);
  const [picked, pick] = useChoice('gene');
  const keys = useMemo(() => keysOf(tests), [tests]);
  const isPicked = (test: Test): boolean => keys.get(test) === picked;
  const pickedTest = tests.find(isPicked);

  const columns: Column<Test>[] = [
    text('Gene', (test) => rowName(test.row)),
    text('Rows', (test) => test.row.labels.join(', ')),
    number(changeName(groups), change),
    number('Statistic', (test) => test.statistic, { hint: 'Kruskal–Wallis H, or the moderated t or F' }),
    pValue('p', (test) => test.pValue),
    qValue('q', (test) => test.pValue),
    number('Mean', (test) => test.mean),
    ...groups
      .slice(0, MOST_MEDIANS)
      .map(({ name }, group) => number(`Median, ${name}`, (test: Test) => test.medians[group])),
  ];
  const figure = { data: { tests, groups, keys }, table: { rows: tests, columns }, picked, onPick: pick };

  return (
    <>
      <div className="pair">
        <Figure
          title="Volcano plot"
          caption="Each point is a gene; the dashed line is q = 0.05. Click one for its values."
          draw={drawVolcano}
          {...figure}
        />
        <Figure
          title="Change against expression"
          caption="Shows whether the changes are confined to weakly expressed genes."
          draw={drawChangeByMean}
          {...figure}
        />
      </div>
      <TableCard
        title="Gene tests"
        rows={tests}
        columns={columns}
        isPicked={isPicked}
        onPick={(test) => pick(keys.get(test)!)}
      />
      {pickedTest && <TestDetail test={pickedTest} onClose={() => pick(null)} />}
    </>
  );
}
