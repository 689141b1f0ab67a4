import { pick } from '../../base/collections.js';
import { counted, inDigits, inProse, joined, quote } from '../../base/wording.js';
import type { MatrixRow } from '../../catalog/matrix/MatrixRow.js';
import type { PreclusteringCounts } from '../../generated/graphql.js';
import { hides } from '../../methods/preclustering/hiddenOpposites.js';
import { moments } from '../../methods/statistics/moments.js';
import type { Database } from '../../store/Store.js';
import { isBeyondChance, type JudgedSubclass } from './leadSubclasses.js';
import type { PreclusteringPlan } from './PreclusteringPlan.js';

const NAMED = { subclasses: 5, genes: 3, variants: 2 };

type Subclass = JudgedSubclass & { peaks: string[]; troughs: string[] };

export interface Found {
  plan: PreclusteringPlan;
  counts: PreclusteringCounts;
  rows: readonly MatrixRow[];
  classes: readonly { term: { id: number }; meanProfile: Float64Array }[];
  /** The distinct subclasses beyond chance, in order, each with those that repeat it. */
  leaders: (Subclass & { variants: Subclass[] })[];
  /** Two for each class that hid opposite subclasses, in order. */
  opposed: Subclass[][];
}

type Namer = (subclass: Subclass) => string;

/** "at Hours 5 and 77", "in "Cancer"". */
function inColumns({ attributes: [attribute], isSeries }: PreclusteringPlan, columns: string[]): string {
  return attribute !== undefined && isSeries
    ? `at ${attribute} ${inProse(columns)}`
    : `in ${inProse(columns.map(quote))}`;
}

function stateCounts({ classes, split, subclasses, beyondChance, distinct }: PreclusteringCounts): string {
  const splits = `Of ${counted(classes, 'class', 'classes')}, ${inDigits(split)} split`;
  if (beyondChance == null)
    return `${splits}. No chance level was measured, so no subclass is known to be more than an effect of splitting.`;
  if (beyondChance === 0) return `${splits}, but the genes of no subclass agree more than those of random classes do.`;
  return (
    `${splits}. The genes agree beyond chance in ${inDigits(beyondChance)} of the ${counted(subclasses, 'subclass', 'subclasses')}` +
    (distinct === beyondChance ? '.' : `, or in ${inDigits(distinct!)} once near copies are folded together.`)
  );
}

/** The ids of the genes that move most. */
function strongestGenes({ rows }: Found, { genes }: Subclass): number[] {
  const varianceOf = ({ values }: MatrixRow): number => moments(values).variance;
  const strongestFirst = pick(rows, genes).sort((first, second) => varianceOf(second) - varianceOf(first));
  return strongestFirst.slice(0, NAMED.genes).map(({ gene }) => gene!.id);
}

function stateOpposites({ plan, opposed }: Found, nameOf: Namer): string {
  if (opposed.length === 0) return 'No class has a flat mean that hides opposite subclasses.';
  const count = `In ${counted(opposed.length, 'class', 'classes')} a flat mean hid subclasses that move in opposite ways`;
  const [clearest] = opposed;
  if (!clearest.some(isBeyondChance)) return `${count}, but none of those subclasses is known to be beyond chance.`;
  const [first, second] = clearest.map(
    (part) =>
      `${counted(part.genes.length, 'gene')}${isBeyondChance(part) ? '' : ' (within chance)'} peak ${inColumns(plan, part.peaks)}`,
  );
  return `${count}. The clearest is ${nameOf(clearest[0])}, where ${first}, while ${second}.`;
}

/** What a preclustering found. It names only what is beyond chance. */
export async function stateFindings(db: Database, found: Found): Promise<string[]> {
  const { plan, counts, classes, leaders, opposed } = found;
  if (classes.length === 0) return ['No term has a fitting number of genes, so nothing was split.'];
  if (leaders.length === 0) return [stateCounts(counts)];
  const named = leaders.slice(0, NAMED.subclasses);
  const revealed = leaders.filter(({ classPosition, meanProfile }) =>
    hides(classes[classPosition].meanProfile, meanProfile),
  );
  const termIdOf = ({ classPosition }: Subclass): number => classes[classPosition].term.id;
  const mentioned = [...named, ...named.flatMap(({ variants }) => variants), ...revealed, ...(opposed[0] ?? [])];
  const terms = await db.term.findMany({
    where: { id: { in: mentioned.map(termIdOf) } },
    select: { id: true, name: true },
  });
  const nameOf: Namer = (subclass) => `"${terms.find(({ id }) => id === termIdOf(subclass))!.name}"`;
  const examples = named.map((subclass) => strongestGenes(found, subclass));
  const genes = await db.gene.findMany({ where: { id: { in: examples.flat() } }, select: { id: true, symbol: true } });
  const symbolOf = new Map(genes.map(({ id, symbol }) => [id, symbol]));
  return [
    stateCounts(counts),
    ...named.map((subclass, place) => {
      const also =
        subclass.variants.length > 0 ? ` (also ${joined(subclass.variants.map(nameOf), NAMED.variants)})` : '';
      return (
        `In ${nameOf(subclass)}${also}, ${counted(subclass.genes.length, 'gene')} led by ${inProse(examples[place].map((id) => symbolOf.get(id)!))} ` +
        `peak ${inColumns(plan, subclass.peaks)}, and are lowest ${inColumns(plan, subclass.troughs)}.`
      );
    }),
    revealed.length > 0 &&
      `Without the split, ${inDigits(revealed.length)} of the distinct subclasses would show at half their strength or less, as in ${nameOf(revealed[0])}.`,
    stateOpposites(found, nameOf),
    !plan.levels && 'To read groups or times in place of samples, take the means by an attribute.',
  ].filter((sentence) => sentence !== false);
}
