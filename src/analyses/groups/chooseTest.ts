import { OntomicsError } from '../../base/OntomicsError.js';
import { requireInput } from '../../base/requireInput.js';
import { counted, listed } from '../../base/wording.js';
import type { GroupTest } from '../../generated/graphql.js';
import { type Groups, groupSizes } from './Groups.js';
import { LARGEST_MODEL, Observations } from './Observations.js';

/** At 3 against 3 the smallest Kruskal–Wallis p is 0.0495, which no correction leaves standing. */
const SUBJECTS_FOR_RANKS = 10;

const SUBJECT_OF = { WEIGHTS: 'a weighted sum of means', INTERACTION: 'an interaction', TREND: 'a trend' };

export interface TestChoice {
  test: GroupTest;
  reason: string;
}

function refuseLargeModel(observations: Observations): void {
  if (observations.canFit()) return;
  throw new OntomicsError(
    'TOO_LARGE',
    `The linear model would have ${counted(observations.modelColumns(), 'column')} for ` +
      `${counted(observations.members.length, 'observation')}, and the limits are ${counted(LARGEST_MODEL.columns, 'column')} ` +
      `and ${counted(LARGEST_MODEL.cells, 'value')}. Compare fewer groups, or adjust for fewer levels.`,
  );
}

/** Refuses covariates whose effect cannot be told from the groups'. */
export function refuseConfounding(groups: Groups, observations = new Observations(groups)): void {
  const { attribute, covariates } = groups;
  if (covariates.length === 0) return;
  refuseLargeModel(observations);
  if (!observations.linearModel().confounded || observations.linearModel([]).confounded) return;
  const alone = covariates.filter((covariate) => observations.linearModel([covariate]).confounded);
  const names = listed((alone.length > 0 ? alone : covariates).map(({ name }) => name));
  throw new OntomicsError(
    'CONFOUNDED_DESIGN',
    `"${attribute}" is completely confounded with ${names}${alone.length > 0 ? '' : ' taken together'}: ` +
      'some groups are never seen under the same value of it, so no test can tell a difference between them from ' +
      'its effect. Compare only groups that share a value, or add samples that do.',
  );
}

function requireFittableModel(groups: Groups, observations: Observations): void {
  refuseLargeModel(observations);
  refuseConfounding(groups, observations);
  const { confounded, residualDf } = observations.linearModel();
  if (confounded && groups.question) {
    throw new OntomicsError(
      'CONFOUNDED_DESIGN',
      `The question about "${groups.attribute}" cannot be told from the differences between the subjects of ` +
        `"${groups.subject}". Choose \`levels\` that all share subjects, or that share none.`,
    );
  }
  if (confounded) {
    throw new OntomicsError(
      'CONFOUNDED_DESIGN',
      `Some groups of "${groups.attribute}" lie within subjects and others between them, which confounds them with ` +
        `"${groups.subject}". Choose \`levels\` that all share subjects, or that share none.`,
    );
  }
  requireInput(
    residualDf > 0,
    groups.covariates.length > 0
      ? 'The covariates leave no degree of freedom to estimate the noise. Adjust for fewer.'
      : 'The model fits these samples exactly, which leaves nothing to estimate the noise from. It needs replicates.',
  );
}

/** The test to use and why, once the design is known to allow it. */
export function chooseTest(groups: Groups, requested: GroupTest | null | undefined): TestChoice {
  const observations = new Observations(groups);
  const covariates = groups.covariates.map(({ name }) => name);
  const smallest = groupSizes(groups).reduce((least, size) => (size.subjectCount < least.subjectCount ? size : least));
  const asked = groups.question ? SUBJECT_OF[groups.question.kind] : groups.threshold && 'the size of the change';
  const needsModel =
    observations.subjectUse === 'COVARIATE'
      ? `${groups.question?.kind === 'INTERACTION' ? 'Subjects were sampled under several conditions' : 'The groups lie within subjects'}, so "${groups.subject}" is a covariate`
      : covariates.length > 0
        ? `The test adjusts for ${listed(covariates)}`
        : asked && `The question is about ${asked}`;
  const size = `The smallest group, "${smallest.name}", has ${smallest.subjectCount} subjects`;
  const usual: TestChoice = needsModel
    ? { test: 'MODERATED', reason: `${needsModel}, which needs a linear model.` }
    : smallest.subjectCount < SUBJECTS_FOR_RANKS
      ? { test: 'MODERATED', reason: `${size}; under ${SUBJECTS_FOR_RANKS}, a rank test has too little power.` }
      : { test: 'KRUSKAL_WALLIS', reason: `${size}, enough for a rank test, and there is no covariate.` };

  const test = requested ?? usual.test;
  if (test === 'MODERATED') requireFittableModel(groups, observations);
  requireInput(
    test === 'MODERATED' || !needsModel,
    `${needsModel}, which KRUSKAL_WALLIS cannot do. Use MODERATED` +
      (observations.subjectUse === 'COVARIATE' && !asked ? ', or set `independent: true`.' : '.'),
  );
  return test === usual.test ? usual : { test, reason: `It was asked for. ${size}.` };
}
