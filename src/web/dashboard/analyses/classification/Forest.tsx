import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { formAddress } from '../../addresses.js';
import { useSession } from '../../api/Session.js';
import { useAnswer } from '../../api/useAnswer.js';
import { ForestDocument } from '../../generated/operations.js';
import { Boundary } from '../../parts/Boundary.js';
import { Card } from '../../parts/Card.js';
import { Notice } from '../../parts/Notice.js';
import { Stat, Stats } from '../../parts/Stats.js';
import { DesignFacts } from '../../results/DesignFacts.js';
import { useRun } from '../../runs/RunScope.js';
import { counted, formatPercent } from '../../wording.js';
import { ClassFigures } from './ClassFigures.js';
import { forestOf, type TestedForest } from './forestOf.js';
import { Importances } from './Importances.js';
import { Predictions } from './Predictions.js';
import { describeForest, Tuning } from './Tuning.js';

type Scores = Pick<TestedForest, 'accuracy' | 'accuracyInterval' | 'majorityRate' | 'balancedAccuracy' | 'weightedF1'>;

/** `id` is that of a classification's run, or of a gene subset or panel. */
export function useForest(id: string): TestedForest {
  return forestOf(useAnswer(ForestDocument, { id }));
}

export function ScoreStats({ scores, children }: { scores: Scores; children?: ReactNode }): ReactNode {
  const { lower, upper } = scores.accuracyInterval;
  return (
    <Stats>
      <Stat
        label="Accuracy"
        value={formatPercent(scores.accuracy)}
        note={`95% interval ${formatPercent(lower, 0)} to ${formatPercent(upper, 0)}`}
      />
      <Stat label="Guessing" value={formatPercent(scores.majorityRate)} note="always the largest class" />
      <Stat
        label="Balanced accuracy"
        value={formatPercent(scores.balancedAccuracy)}
        note="mean recall of the classes"
      />
      <Stat label="Weighted F1" value={scores.weightedF1.toFixed(3)} />
      {children}
    </Stats>
  );
}

export function ForestStats({ id }: { id: string }): ReactNode {
  const forest = useForest(id);
  return (
    <ScoreStats scores={forest}>
      <Stat label="Genes" value={forest.geneCount} note="offered to the forest" />
    </ScoreStats>
  );
}

export function ForestFigures({ id }: { id: string }): ReactNode {
  const { classes, confusion, tuning, emptyFolds, accounting } = useForest(id);
  const names = classes.map(({ name }) => name);
  return (
    <>
      {emptyFolds > 0 && (
        <Notice tone="warning">
          In {counted(emptyFolds, 'fold')} no gene was left, so the forest could only guess.
        </Notice>
      )}
      <ClassFigures classes={classes} confusion={confusion} />
      <Boundary>
        <Importances id={id} classes={names} analysed={accounting.analysed} />
      </Boundary>
      <Tuning trials={tuning} />
      <Boundary>
        <Predictions id={id} classes={names} controls={<CarryForest id={id} />} />
      </Boundary>
    </>
  );
}

export function ForestDesign({ id }: { id: string }): ReactNode {
  const { design, evaluation, forest } = useForest(id);
  const method = evaluation.method === 'HOLDOUT' ? 'On held-out samples' : 'By cross-validation';
  return (
    <Card title="Design">
      <DesignFacts
        design={design}
        more={{ Accuracy: `${method}. ${evaluation.reason}`, Forest: `${describeForest(forest)}.` }}
      />
    </Card>
  );
}

/** Leads to the form that applies the forest to other samples. */
function CarryForest({ id }: { id: string }): ReactNode {
  const forest = useForest(id).id;
  const { dataset } = useRun();
  if (!useSession().mayChange) return null;
  return (
    <Link className="button" to={formAddress('PREDICTION', { forest, dataset: dataset?.name })}>
      Classify other samples
    </Link>
  );
}
