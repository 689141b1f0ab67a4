import { pick } from '../../base/collections.js';
import { OntomicsError } from '../../base/OntomicsError.js';
import { requireInput } from '../../base/requireInput.js';
import { quote } from '../../base/wording.js';
import { requireAnnotationSet } from '../../catalog/lookUp.js';
import type { ComparisonInput, EnrichmentInput, EnrichmentSettings, GroupsInput } from '../../generated/graphql.js';
import type { RunRequest } from '../../runs/Analysis.js';
import type { Database } from '../../store/Store.js';
import { requestDifferentialExpression } from '../differentialExpression/differentialExpression.js';
import { enrichment } from '../enrichment/enrichment.js';
import { alignLevels, type LevelOrder } from './alignLevels.js';

const MAX_CONTRASTS = 100;

export interface ContrastPlan {
  /** For messages. A stored one lacks the dataset's name, which may change. */
  name: string;
  datasetId: number;
  samples: number[];
  /** Of each of its samples; null without one. */
  subjects: (string | null)[];
  subjectAttribute: string | null;
  levels: string[];
}

export interface ComparisonPlan {
  contrasts: ContrastPlan[];
  settings: EnrichmentSettings;
}

/** The role of a contrast's enrichment among the stages. Roles sort as text. */
export function contrastRole(index: number): string {
  return `contrast ${String(index + 1).padStart(3, '0')}`;
}

function nameContrast(index: number): (error: unknown) => never {
  return (error) => {
    throw error instanceof OntomicsError
      ? new OntomicsError(error.code, `Contrast ${index + 1}: ${error.message}`)
      : error;
  };
}

async function planContrast(
  db: Database,
  groups: GroupsInput,
  { annotations, index }: { annotations: string; index: number },
): Promise<ContrastPlan & LevelOrder> {
  const { plan, attributes } = await requestDifferentialExpression(db, { groups, annotations }).catch(
    nameContrast(index),
  );
  const { datasetId, samples } = plan.matrix;
  const [attribute, subject] = [plan.groups.attribute, plan.groups.subject].map((wanted) =>
    attributes.find(({ name }) => name === wanted),
  );
  const hasOrder = attribute!.kind !== 'TEXT' || attribute!.reference === plan.groups.levels[0];
  return {
    name: `contrast ${index + 1} (${quote(groups.matrix.dataset)})`,
    datasetId,
    samples,
    levels: plan.groups.levels,
    subjects: subject ? pick(subject.values, samples) : [],
    subjectAttribute: plan.groups.subject,
    decidedBy: groups.levels ? 'INPUT' : hasOrder ? 'ATTRIBUTE' : 'ALPHABET',
  };
}

export async function requestComparison(
  db: Database,
  { contrasts: given, annotations, enrichment: givenSettings }: ComparisonInput,
): Promise<Omit<RunRequest<ComparisonPlan>, 'analysis'>> {
  requireInput(
    given.length >= 2 && given.length <= MAX_CONTRASTS,
    `\`contrasts\` must have from 2 to ${MAX_CONTRASTS} entries, not ${given.length}.`,
  );
  const annotationSet = await requireAnnotationSet(db, annotations);
  const planned = [];
  for (const [index, groups] of given.entries()) planned.push(await planContrast(db, groups, { annotations, index }));
  const levels = alignLevels(planned);
  const stages = await Promise.all(
    given.map((groups, index) =>
      enrichment
        .request(db, {
          source: { groups: { ...groups, levels: levels[index] } },
          annotations,
          settings: givenSettings,
        })
        .catch(nameContrast(index)),
    ),
  );
  const { settings } = stages[0].plan;
  const cells =
    given.length * Math.min(annotationSet.geneCount, Math.max(...stages.map(({ dataset }) => dataset!.rowCount)));
  return {
    input: {
      contrasts: stages.map(({ input }) => (input as EnrichmentInput).source.groups),
      annotations,
      enrichment: settings,
    },
    plan: {
      contrasts: planned.map(({ decidedBy, ...contrast }, index) => ({
        ...contrast,
        name: `contrast ${index + 1}`,
        levels: levels[index],
      })),
      settings,
    },
    seed: null,
    dataset: null,
    annotationSet,
    alsoReads: stages[0].alsoReads,
    attributes: [],
    stages: Object.fromEntries(stages.map((stage, index) => [contrastRole(index), stage])),
    cost: { bytes: 600 * cells, seconds: 2e-5 * cells, advice: 'Compare fewer contrasts.' },
  };
}
