import { indexOfEach, pick } from '../../base/collections.js';
import type { SampleTable } from '../../catalog/samples/SampleTable.js';
import { wordsOf } from '../../formats/table/headings.js';
import type { ColumnAttribute } from '../../methods/associations/AttributeUnits.js';

/** Names that tell how samples were processed. */
const NAMES_A_BATCH =
  /(^| )(batch(es)?|plate|run|lane|chip|slide|flow ?cell|cent(er|re)|lab|operator|technician|instrument|(scan|hybridi[sz]ation|extraction|processing|sequencing) ?(date|day))\d*( |$)/;

export interface PlannedAttribute extends ColumnAttribute {
  name: string;
  levels: string[];
  isBatch: boolean;
}

export interface AttributePlan {
  attributes: PlannedAttribute[];
  subject: string | null;
  /** By column; a sample without a subject is its own. */
  subjectOf: number[];
}

/** The attributes that biclusters of these samples could go with. The table counts them as used. */
export function planAttributes(table: SampleTable, samples: readonly number[]): AttributePlan {
  const subject = table.dataset.subjectAttribute;
  const attributes = table.attributes.flatMap(({ name, kind, values, levels: all }) => {
    const own = pick(values, samples);
    const present = new Set(own);
    const levels = all.filter((level) => present.has(level));
    const isBatch = NAMES_A_BATCH.test(wordsOf(name));
    const isOrdered = kind !== 'TEXT' && !isBatch;
    // With more levels than that it is a name or a date rather than a factor.
    if (name === subject || levels.length < 2 || (!isOrdered && levels.length > samples.length / 2)) return [];
    const numberOf = indexOfEach<string | null>(levels);
    table.attribute(name);
    return { name, levels, isBatch, isOrdered, levelOf: own.map((value) => numberOf.get(value) ?? -1) };
  });
  const names = subject === null ? [] : table.attribute(subject).values;
  const subjects = samples.map((sample) => names[sample] ?? sample);
  const numberOfSubject = indexOfEach([...new Set(subjects)]);
  return { attributes, subject, subjectOf: subjects.map((own) => numberOfSubject.get(own)!) };
}
