import type { ReactNode } from 'react';
import { useAnswer } from '../../api/useAnswer.js';
import { useResult } from '../../api/useResult.js';
import type { Grouping } from '../../dataset/grouping.js';
import { GeneProfile, Profile, RowProfile } from '../../dataset/Profile.js';
import { type SampleSheet, useSheet } from '../../dataset/useSheet.js';
import { Figure } from '../../figures/Figure.js';
import {
  DifferentialDocument,
  GeneValuesDocument,
  RowValuesDocument,
  TermScoresDocument,
  TestedCurvesDocument,
  type TestedGeneFragment as Test,
  TestedSamplesDocument,
} from '../../generated/operations.js';
import { Facts } from '../../parts/Stats.js';
import { groupsOf } from '../../runs/describeRun.js';
import { useRun } from '../../runs/RunScope.js';
import { useCatalog } from '../../start/useCatalog.js';
import { number, tableOf, text } from '../../tables/columns.js';
import { formatNumber, rowName } from '../../wording.js';
import { type Answer, drawAnswer } from './drawAnswer.js';

interface Values {
  test: Test;
  /** In the dataset's sample order. */
  values: (number | null)[];
  valuesLabel: string;
  /** False if the values are on another scale than the fitted curve. */
  fitted?: boolean;
}

function groupingBy({ attributes, sampleNames }: SampleSheet, name: string, levels: string[]): Grouping {
  const attribute = attributes.find((candidate) => candidate.name === name);
  const numeric = attribute?.kind === 'NUMERIC';
  const levelOf = new Map(
    sampleNames.flatMap((sample, index) => {
      const level = attribute?.values[index];
      return level != null && levels.includes(level) ? [[sample, level] as const] : [];
    }),
  );
  return { name, numeric, ordered: numeric, levels, levelOf };
}

function AnswerFigure({ test, values, valuesLabel, fitted = true }: Values): ReactNode {
  const sheet = useSheet(useRun().dataset!.name);
  const { attribute, groups, crossing } = useResult(DifferentialDocument).design;
  const used = new Set(useResult(TestedSamplesDocument).design.samples.map(({ name }) => name));
  const [label] = test.row.labels;
  const { nodes } = useResult(TestedCurvesDocument, { label }).tests;
  const curve = (fitted && nodes.find(({ statistic }) => statistic === test.statistic)?.curve) || [];

  const byGroup = groupingBy(
    sheet,
    attribute,
    groups.map(({ name }) => name),
  );
  const [across, lines] = crossing
    ? [groupingBy(sheet, crossing.attribute, crossing.levels), byGroup]
    : [byGroup, null];
  const samples = sheet.sampleNames.flatMap((name, index) =>
    used.has(name) && across.levelOf.has(name) && values[index] != null ? { name, value: values[index] } : [],
  );
  const summary = lines
    ? ' Lines join each group’s means; the test asks whether they run in parallel.'
    : curve.length > 0
      ? ' The line is the fit, for an average subject.'
      : '';
  return (
    <Figure
      title={`${rowName(test.row)} along ${across.name}`}
      caption={`Each point is a sample.${summary}`}
      draw={drawAnswer}
      data={{ samples, across, lines, curve, valuesLabel }}
      table={tableOf(samples, [
        text('Sample', ({ name }) => name),
        ...(lines ? [across, lines] : [across]).map(({ name, levelOf }) =>
          text(name, (sample: Answer['samples'][number]) => levelOf.get(sample.name)),
        ),
        number(valuesLabel, ({ value }) => value),
      ])}
      empty="It has no value in these samples."
    />
  );
}

function GeneAnswer({ test }: { test: Test }): ReactNode {
  const { dataset, annotations } = useRun();
  const asked = { dataset: dataset!.name, annotations: annotations!.name, accession: test.row.gene!.accession };
  const values = useAnswer(GeneValuesDocument, asked).gene?.expression.nodes[0]?.values ?? [];
  return <AnswerFigure test={test} values={values} valuesLabel="log expression" />;
}

function RowAnswer({ test }: { test: Test }): ReactNode {
  const dataset = useRun().dataset!.name;
  const { valueKind } = useSheet(dataset);
  const rows = useAnswer(RowValuesDocument, { dataset, label: test.row.labels[0] }).dataset?.profiles ?? [];
  const isCounts = valueKind === 'COUNTS';
  return rows.map(({ values }, index) => (
    <AnswerFigure
      key={index}
      test={test}
      values={values.map((value) =>
        value === null || valueKind === 'LOG' ? value : Math.log2(Math.max(0, value) + 1),
      )}
      valuesLabel={isCounts ? 'log₂(count + 1), as imported' : 'log expression'}
      fitted={!isCounts && rows.length === 1}
    />
  ));
}

/** The release of the terms whose scores were tested, if they were. */
export function useScoredOntology(): string | undefined {
  const { scores } = groupsOf(useRun())!.matrix;
  return useCatalog().annotationSets.find(({ name }) => name === scores?.annotations)?.ontology.name;
}

function TermAnswer({ test, isCourse }: { test: Test; isCourse: boolean }): ReactNode {
  const run = useRun();
  const within = groupsOf(run)!;
  const { scores, orthologues, genes, genesFrom } = within.matrix;
  const dataset = run.dataset!.name;
  const { values } = useAnswer(TermScoresDocument, {
    accession: test.row.term!.accession,
    ontology: useScoredOntology()!,
    annotations: scores!.annotations,
    dataset,
    orthologues,
  }).term!.scores;
  if (isCourse) return <AnswerFigure test={test} values={values} valuesLabel="Score" fitted={!genes && !genesFrom} />;
  return (
    <Profile
      {...{ dataset, within, values }}
      name="Score"
      valuesLabel="mean rank of its genes"
      caption="Each point is a sample."
    />
  );
}

/** The values behind one test, drawn as its question asks. */
export function TestedProfile({ test }: { test: Test }): ReactNode {
  const run = useRun();
  const within = groupsOf(run)!;
  const { crossing, trend, groups } = useResult(DifferentialDocument).design;
  const isCourse = crossing !== null || trend !== null;
  const { gene, term, labels } = test.row;
  if (term) return <TermAnswer test={test} isCourse={isCourse} />;
  if (within.matrix.scores) {
    const medians = test.medians.map(
      (median, group) =>
        [`Median score, ${groups[group].name}`, median === null ? null : formatNumber(median)] as const,
    );
    return <Facts facts={Object.fromEntries(medians)} />;
  }

  // A gene that was reached through orthologues has no row of its own name in the dataset.
  const ownGene = within.matrix.orthologues ? null : gene;
  if (isCourse) return ownGene ? <GeneAnswer test={test} /> : <RowAnswer test={test} />;
  const profile = { dataset: run.dataset!.name, name: rowName(test.row), within };
  return ownGene ? (
    <GeneProfile {...profile} annotations={run.annotations!.name} accession={ownGene.accession} />
  ) : (
    <RowProfile {...profile} label={labels[0]} />
  );
}
