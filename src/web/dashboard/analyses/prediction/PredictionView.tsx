import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { runAddress } from '../../addresses.js';
import { useResult, useResultList } from '../../api/useResult.js';
import { Figure } from '../../figures/Figure.js';
import {
  CarriedForestDocument,
  type ClassifiedSampleFragment as Sample,
  SamplePredictionsDocument,
} from '../../generated/operations.js';
import { Card } from '../../parts/Card.js';
import { Notes } from '../../parts/Notice.js';
import { Facts, Stat, Stats } from '../../parts/Stats.js';
import { describeRun } from '../../runs/describeRun.js';
import { type Column, number, percent, text, yesOrNo } from '../../tables/columns.js';
import { TableCard } from '../../tables/TableCard.js';
import { counted, formatPercent, rowName } from '../../wording.js';
import { ClassFigures } from '../classification/ClassFigures.js';
import { ScoreStats } from '../classification/Forest.js';
import { SCALE_NAMES } from '../classification/ScaleField.js';
import { drawProbabilities } from './drawProbabilities.js';

export function PredictionView(): ReactNode {
  const { classNames, predictedCounts, scale, classification, classMapping, coverage, performance, notes } =
    useResult(CarriedForestDocument);
  const samples = useResultList(SamplePredictionsDocument, (result) => result.predictions);
  const { run, subset } = classification;
  const renamed = classMapping.filter((pair) => pair.level !== pair.class);
  const columns: Column<Sample>[] = [
    text('Sample', (row) => row.sample.name),
    text('Predicted', (row) => row.predicted),
    text('Actual', (row) => row.actual),
    ...classNames.map((name, index) => percent(`P(${name})`, (row: Sample) => row.probabilities[index])),
    ...(scale === 'PAIRS'
      ? []
      : [
          number('Distance', (row: Sample) => row.distance, {
            hint: 'From the training samples: about 0.7 for a sample like them',
          }),
        ]),
    yesOrNo('Trained on', (row) => row.seen),
  ];

  return (
    <>
      {performance ? (
        <ScoreStats scores={performance}>
          <Stat label="Samples scored" value={performance.sampleCount} />
        </ScoreStats>
      ) : (
        <Stats>
          {classNames.map((name, index) => (
            <Stat key={name} label={`Predicted ${name}`} value={predictedCounts[index]} />
          ))}
        </Stats>
      )}
      <Notes notes={notes} />
      <div className="with-side stretched">
        <Figure
          title="Class probabilities"
          caption="The share of the trees' votes for each class, sample by sample."
          draw={drawProbabilities}
          data={{ samples, classes: classNames }}
          table={{ rows: samples, columns }}
        />
        <Card title="The forest">
          <Facts
            facts={{
              'Grown on': (
                <Link to={runAddress(run.id, subset ? { view: 'forests', subset: subset.kind } : {})}>
                  {describeRun(run)}
                </Link>
              ),
              'Accuracy there': formatPercent(classification.accuracy),
              'It reads': SCALE_NAMES[scale],
              Coverage: `It splits on ${counted(coverage.usedGenes, 'gene')}. Those that this dataset has carry ${formatPercent(coverage.importance, 0)} of their importance.`,
              'Absent genes': coverage.missingRows.map(rowName).join(', '),
              Classes:
                renamed.length > 0
                  ? renamed.map(({ level, class: name }) => (
                      <div key={level}>{name ? `${level} counts as ${name}` : `${level} is not scored`}</div>
                    ))
                  : null,
            }}
          />
        </Card>
      </div>
      {performance && <ClassFigures classes={performance.classes} confusion={performance.confusion} />}
      <TableCard title="Predictions" rows={samples} columns={columns} />
    </>
  );
}
