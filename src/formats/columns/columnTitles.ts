// What the title of a column says of it. No list of titles is complete, so the values are asked too.
import { groupBy } from '../../base/collections.js';
import { isGeneHeading, shapeOf, simplify, wordsOf } from '../table/headings.js';
import type { Column } from './Column.js';

const OF_FEATURE = '(gene|tx|transcript|exon|exonic|feature|probe|chrom)?';
const LOCATION = new RegExp(`^${OF_FEATURE}(chr|chrom|chromosome(name)?|seqnames?|strand)$`);
/** Unless a location comes with them, only whole numbers are positions, because "Start" and "End" also name samples. */
const POSITION = new RegExp(`^${OF_FEATURE}(start|end|stop)(position|pos|bp)?$`);
const ANNOTATION = new RegExp(
  `^(${OF_FEATURE}(effective|eff)?(length|width|description|title|type|biotype)|` +
    'desc|annotation|notes?|comments?|alias(es)?|synonyms?|name|gc(content|percent)|gweight|gorder|taxid|mean|average)$',
);
const RESULT =
  'base ?mean|ave ?expr|log ?2? ?(fc|fold ?change)|fold ?change|lfc ?se|(adj ?)?p ?val(ue)?|p ?adj|q ?val(ue)?';
const STATISTIC = new RegExp(`^(${RESULT}|fdr|logcpm|[tfz]?stat(istic)?|zscore)$`);
/** The short names of test statistics, in their programs' letter case. */
const SHORT_STATISTIC = /^(t|B|F|LR|z|Z|p|P|q|W)$/;
const RESULT_WORD = new RegExp(`(^| )(${RESULT})( |$)`);
const SUMMARY_WORD =
  /(^| )(t|b|f|p|q|lr|fdr|stat|score|rank|mean|avg|average|median|sum|total|min|max|sd|se|var|cv|fc|chr|length)( |$)/;

/** Whether the title is that of a test's result, and of nothing else. */
export function isStatistic({ heading }: Column): boolean {
  return STATISTIC.test(simplify(heading ?? ''));
}

export function isKnownAnnotation(column: Column, hasLocations = false): boolean {
  const { heading, cells } = column;
  if (heading === null) return false;
  const title = simplify(heading);
  if (POSITION.test(title)) return hasLocations || cells.every((cell) => /^\d[\d;]*$|^\d(\.\d+)?e\+\d+$/.test(cell));
  return isGeneHeading(heading) || isLocation(column) || ANNOTATION.test(title) || isStatistic(column);
}

export function isLocation({ heading }: Column): boolean {
  return LOCATION.test(simplify(heading ?? ''));
}

export function isShortStatistic({ heading }: Column): boolean {
  return SHORT_STATISTIC.test(heading ?? '');
}

/** Titles such as "B" and "logFC_day3", which usually head statistics but can head samples. */
export function suggestsStatistic(column: Column): boolean {
  return isShortStatistic(column) || RESULT_WORD.test(wordsOf(column.heading ?? ''));
}

/** Titles such as "Total" and "ctrl_mean", which prove nothing unless the values agree. */
export function hintsAtSummary(column: Column): boolean {
  return suggestsStatistic(column) || SUMMARY_WORD.test(wordsOf(column.heading ?? ''));
}

/** What the titles of a series share: "ctrl_1" and "ctrl_2" do. */
export function seriesOf({ heading }: Column): string {
  return (heading ?? '').replace(/\d+/g, '9');
}

/** Among so many, titles without numbers are a series too if they have one shape, as barcodes do. */
const MANY_TITLES = 20;

function patternsOf(column: Column, isOneOfMany: boolean): string[] {
  const heading = column.heading ?? '';
  if (/^\p{Lu}$/u.test(heading)) return ['capital letter'];
  if (/^\p{Ll}$/u.test(heading)) return ['small letter'];
  const ending = /\.(bam|sam|cram|cel|txt|gz)$/i.exec(heading)?.[0];
  return [
    seriesOf(column),
    ...(isOneOfMany || /\d/.test(heading) ? [shapeOf(heading)] : []),
    ...(ending ? [ending] : []),
  ];
}

/** Tells whether a column is titled in the manner of one of these others, as the samples of a study mostly are. */
export function titledLike(others: readonly Column[]): (column: Column) => boolean {
  const areMany = others.length >= MANY_TITLES;
  const byPattern = groupBy(
    others.flatMap((column) => patternsOf(column, areMany).map((pattern) => ({ column, pattern }))),
    ({ pattern }) => pattern,
  );
  return (column) =>
    patternsOf(column, areMany).some((pattern) => byPattern.get(pattern)?.some((one) => one.column !== column));
}
