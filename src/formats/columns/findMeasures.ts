import { groupBy } from '../../base/collections.js';
import { simplify } from '../table/headings.js';
import type { Column } from './Column.js';

/** The columns that measure the samples in one way, such as "A1_fpkm" and "A2_fpkm". */
export interface Measure {
  name: string;
  columns: Column[];
  /** Each column's heading without the measure. */
  sampleNames: string[];
}

const UNIT = '(read[ ._-]?)?counts?|reads|[fr]pkm([ ._-]?uq)?|[tcr]pm|vst|rlog|ibaq|intensity|abundance|coverage';
const MEASURE = `((raw|norm|normali[sz]ed|log2?|expected|lfq|tmm)[ ._-]?)*(${UNIT})|raw|normali[sz]ed`;
const SUFFIXED = new RegExp(`^(?<sample>.*?)(^|[ ._:|(-]+)(?<measure>${MEASURE})\\)?$`, 'i');
const PREFIXED = new RegExp(`^(?<measure>${MEASURE})[ ._:|(-]+(?<sample>.+?)\\)?$`, 'i');
/** The name of the columns that are headed by their samples alone. */
const UNNAMED = 'plain';

/** The measure that a heading names, and the rest of it. */
export function splitHeading(heading: string): { sample: string; measure: string } {
  const { sample = heading, measure = UNNAMED } = (SUFFIXED.exec(heading) ?? PREFIXED.exec(heading))?.groups ?? {};
  return { sample, measure };
}

/** The measures of a table that has several of the same samples; else none. */
export function findMeasures(columns: readonly Column[]): Measure[] {
  const parts = columns.map((column) => ({ column, ...splitHeading(column.heading ?? '') }));
  const groups = [...groupBy(parts, ({ measure }) => simplify(measure)).values()];
  const partsOfSample = groupBy(parts, ({ sample }) => sample);
  const isMeasuredTwice = ({ sample, measure }: (typeof parts)[number]): boolean =>
    partsOfSample.get(sample)!.some((other) => simplify(other.measure) !== simplify(measure));
  if (groups.length < 2) return [];
  const measures = groups.filter((group) => group.some(isMeasuredTwice));
  return measures.map((group) => ({
    name: group[0].measure,
    columns: group.map(({ column }) => column),
    sampleNames: group.map(({ sample, column }) => sample || column.heading!),
  }));
}

/** "counts" chooses the measure "Count" too. */
export function isNamed({ name }: Measure, wanted: string): boolean {
  const stem = (text: string): string => simplify(text).replace(/s$/, '');
  return stem(name) === stem(wanted);
}
