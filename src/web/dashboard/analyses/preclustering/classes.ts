import { useMemo } from 'react';
import { useChoice } from '../../addresses.js';
import { useResultList } from '../../api/useResult.js';
import { GeneClassesDocument, type MappedClassFragment } from '../../generated/operations.js';
import { groupBy } from '../../groupBy.js';
import { inputOf } from '../../runs/describeRun.js';
import { useRun } from '../../runs/RunScope.js';
import { type Column, number, qValue, text } from '../../tables/columns.js';

export type GeneClass = MappedClassFragment;
export type Subclass = GeneClass['subclasses'][number] & { geneClass: GeneClass; variants: Subclass[] };

export const wasSplit = ({ components }: GeneClass): boolean => (components ?? 1) > 1;
export const isBeyondChance = ({ chance }: Subclass): boolean => (chance?.adjusted ?? 1) < 0.05;

export function subclassName({ geneClass, number }: Subclass): string {
  return wasSplit(geneClass) ? `${geneClass.term.name} (${number})` : geneClass.term.name;
}

/** Classes and subclasses, each with the farthest from the centre first. Ranked subclasses go before all others. */
export function useClasses(): { classes: GeneClass[]; subclasses: Subclass[] } {
  const classes = useResultList(GeneClassesDocument, (result) => result.classes);
  return useMemo(() => {
    const subclasses = classes.flatMap((geneClass) =>
      geneClass.subclasses.map((subclass) => ({ ...subclass, geneClass, variants: [] as Subclass[] })),
    );
    const place = ({ rank }: Subclass): number => rank ?? subclasses.length + 1;
    subclasses.sort((a, b) => place(a) - place(b) || (b.mahalanobis ?? 0) - (a.mahalanobis ?? 0));
    const variantsOf = groupBy(subclasses, ({ repeats }) => repeats?.id);
    for (const subclass of subclasses) subclass.variants = variantsOf.get(subclass.id) ?? [];
    return { classes, subclasses };
  }, [classes]);
}

/** What the profiles run over and what they hold, and whether the columns are a sequence such as a time course. */
export function useColumnMeaning(): { columnsLabel: string; valuesLabel: string; ordered: boolean } {
  const run = useRun();
  const { columns, matrix, centerGenes } = inputOf(run);
  const attribute = columns?.meansBy ?? columns?.interactionWith;
  const kind = run.provenance.attributes.find(({ name }) => name === (attribute ?? matrix?.orderBy))?.kind;
  return {
    columnsLabel: attribute ?? 'Sample',
    valuesLabel: columns?.interactionWith ? 'Interaction (log₂)' : centerGenes ? 'Centred expression' : 'Expression',
    ordered: kind === 'NUMERIC' || kind === 'ORDERED',
  };
}

/** The classes that hold any of some words or accessions, which are separated by commas or lines. */
export function matchingClasses(classes: GeneClass[], wanted: string): GeneClass[] {
  const parts = wanted
    .toLowerCase()
    .split(/[,;\n]|\s+(?=go:)/)
    .map((part) => part.trim())
    .filter(Boolean);
  return classes.filter(({ term }) =>
    parts.some((part) => term.accession.toLowerCase() === part || term.name.toLowerCase().includes(part)),
  );
}

export const SUBCLASS_COLUMNS: Column<Subclass>[] = [
  text('Subclass', subclassName, { width: 250 }),
  text('Accession', (row) => row.geneClass.term.accession),
  number('Genes', (row) => row.geneCount),
  number('Class genes', (row) => row.geneClass.geneCount),
  number('ICC', (row) => row.icc, { hint: 'The mean correlation between its genes' }),
  number('Class ICC', (row) => row.geneClass.icc),
  qValue('Chance q', (row) => row.chance),
  number('Distance', (row) => row.mahalanobis, { hint: 'Mahalanobis distance from the centre of the biplot' }),
  text('Points toward', (row) => row.pointsToward.join(', '), { spare: true }),
];

const [name, , genes, , icc, , chance, distance] = SUBCLASS_COLUMNS;

/** What a subclass does, for the tables that a result leads with. */
export const COURSE_COLUMNS: Column<Subclass>[] = [
  name,
  genes,
  text('Peaks', (row) => row.peaks.join(', '), { width: 170, hint: 'Where its mean is highest' }),
  text('Lowest', (row) => row.troughs.join(', '), { width: 170 }),
  icc,
  chance,
  distance,
];

/** The class and the subclass that the address names. A key is the id of a subclass, or the accession of a whole class. */
export function usePickedClass({ classes, subclasses }: ReturnType<typeof useClasses>): {
  pickedClass?: GeneClass;
  shownId?: string;
  pick: (key: string | null) => void;
} {
  const [accession, pickClass] = useChoice('term');
  const [subclassId, pickSubclass] = useChoice('subclass');
  const pickedClass = classes.find(({ term }) => term.accession === accession);
  return {
    pickedClass,
    shownId: (pickedClass?.subclasses.find(({ id }) => id === subclassId) ?? pickedClass?.subclasses[0])?.id,
    pick(key) {
      const subclass = subclasses.find(({ id }) => id === key);
      pickClass(subclass?.geneClass.term.accession ?? key);
      pickSubclass(subclass?.id ?? null);
    },
  };
}
