import { indexes, pick } from '../../base/collections.js';
import type { SampleTable } from '../../catalog/samples/SampleTable.js';
import type { MatrixInput } from '../../generated/graphql.js';
import type { Database } from '../../store/Store.js';
import { choicesBehind, describeChoice, sawGroups } from '../common/geneChoices.js';
import type { GeneChoice } from '../common/GeneSetKind.js';
import { matchPositions, SampleRecognizer } from '../common/SampleRecognizer.js';
import type { Groups } from './Groups.js';

/** The samples of a comparison that already had a part in choosing its genes. */
export interface ChoosingSamples {
  /** Their columns, with those of their subjects' other samples. */
  columns: number[];
  /** The columns that had no part. */
  others: number[];
  /** The start of a sentence that says so. */
  cause: string;
  /** Present if one choice, which can be made again, is all there was. */
  repeatable: GeneChoice['repeatable'];
}

interface Comparison {
  table: SampleTable;
  samples: number[];
  groups: Groups;
  /** By sample position. */
  subjects: (string | number)[];
}

/** Null unless the matrix has genes or sets that were chosen by the same groups on some of the same subjects. */
export async function findChoosingSamples(
  db: Database,
  matrix: MatrixInput,
  { table, samples, groups, subjects }: Comparison,
): Promise<ChoosingSamples | null> {
  const compared = { datasetId: table.dataset.id, samples };
  const recognizer = new SampleRecognizer(db);
  const found: { choice: GeneChoice; matches: number[] }[] = [];
  for (const choice of await choicesBehind(db, matrix)) {
    if (!(await recognizer.haveSameData(compared, choice))) continue;
    const ofSubject = matchPositions(pick(subjects, samples), pick(subjects, choice.samples));
    const matches = matchPositions(samples, choice.samples).map((match, column) =>
      match < 0 ? ofSubject[column] : match,
    );
    if (sawGroups(choice, matches, groups)) found.push({ choice, matches });
  }
  if (found.length === 0) return null;
  const hadPart = (column: number): boolean => found.some(({ matches }) => matches[column] >= 0);
  const columns = indexes(samples.length).filter(hadPart);
  const [{ choice }] = found;
  return {
    columns,
    others: indexes(samples.length).filter((column) => !hadPart(column)),
    cause: describeChoice(choice, columns.length),
    repeatable: found.length === 1 && choice.datasetId === compared.datasetId ? choice.repeatable : null,
  };
}
