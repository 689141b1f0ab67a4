import { chunks, groupBy } from '../../base/collections.js';
import type { IdentifierKind } from '../../generated/prisma/client.js';
import type { Database } from '../../store/Store.js';
import { isRodentName } from './rodentNames.js';

export interface GeneReference {
  id: number;
  accession: string;
  symbol: string;
}

export interface GeneMatch {
  /** Null when the label is unknown or ambiguous. */
  gene: GeneReference | null;
  /** The genes that it could mean. */
  candidates: GeneReference[];
  /** It is a date that a spreadsheet made of a symbol. */
  repaired: boolean;
  /** It has no gene because it is written like a rodent's symbol, and equals a human one only in another case. */
  isRodent?: boolean;
  /** Present if it was read in another organism: whether it reached the annotation set, or why not. */
  carried?: true | 'NO_ORTHOLOGUE' | 'SEVERAL_ORTHOLOGUES';
}

/** One way to read a label: the genes of these keys. */
interface Reading {
  keys: string[];
  /** The label lists several genes, so it stands for one only if every key names that gene. */
  several?: boolean;
  repaired?: boolean;
}

/** The API answers other requests between batches. */
const BATCH_LABELS = 5000;

/** In the fruit fly, letter case tells genes apart: Dl is Delta, and dl is dorsal. */
export const CASE_SENSITIVE_TAXON = 7227;

/** An Ensembl gene with more joined to it: its symbol, or the number that a lifted annotation adds. */
const ENSEMBL_WITHIN = /(?<![a-z\d])ens[a-z]*g\d{6,}(?![a-z\d])(\.\d+(_\d+(?![a-z\d]))?(_par_y)?)?/g;
const VERSIONED_ENSEMBL = /^(ens[a-z]*\d{6,})(\.\d+)?(_par_y)?$/;
const MONTH = '(feb|mar|apr|sep|oct|nov|dec)';
const DAY_FIRST = new RegExp(`^0?(\\d\\d?)[-. /]${MONTH}([-. /]\\d{2,4})?$`);
const MONTH_FIRST = new RegExp(`^${MONTH}[-. /]0?(\\d\\d?)$`);
/** A cell that was such a date, as R, pandas or a workbook's reader writes it. */
const ISO_DATE = /^20(\d\d)-(\d\d)-(\d\d)([ t]00:00(:00)?z?)?$/;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
/** The families of former symbols that spreadsheets turn into dates, apart from the month's own three letters. */
const FAMILIES: Record<string, string[]> = { mar: ['march', 'marc'], sep: ['sept'] };

/** How an identifier is stored and looked up. */
export function identifierKey(identifier: string): string {
  const key = identifier.trim().toLowerCase();
  return key.startsWith('ens') ? key.replace(VERSIONED_ENSEMBL, '$1') : key;
}

/** The month of a date, and the numbers that the symbol may have had. */
function dateParts(key: string): [month: string, ...numbers: number[]] | null {
  const [day, month] = DAY_FIRST.exec(key)?.slice(1) ?? MONTH_FIRST.exec(key)?.slice(1).reverse() ?? [];
  if (month) return [month, Number(day)];
  const [year, monthNumber, dayNumber] = ISO_DATE.exec(key)?.slice(1, 4).map(Number) ?? [];
  if (!MONTHS[monthNumber - 1]) return null;
  // Some locales take SEPT2 for the first of September 2002.
  return dayNumber === 1 ? [MONTHS[monthNumber - 1], 1, year] : [MONTHS[monthNumber - 1], dayNumber];
}

function dateReadings(key: string): Reading[] {
  const [month, ...numbers] = dateParts(key) ?? [];
  if (!month) return [];
  return [FAMILIES[month] ?? [], [month]].map((stems) => ({
    keys: stems.flatMap((stem) => numbers.map((number) => `${stem}${number}`)),
    repaired: true,
  }));
}

function ensemblReadings(key: string): Reading[] {
  const found = key.match(ENSEMBL_WITHIN) ?? [];
  if (found.length !== 1 || VERSIONED_ENSEMBL.test(key)) return [];
  const rest = key.replace(ENSEMBL_WITHIN, '').replace(/^[ _.-]+|[ _.-]+$/g, '');
  return [{ keys: [found[0].split('.')[0]] }, { keys: /[a-z]/.test(rest) ? [rest] : [] }];
}

/** The first reading that knows a gene decides. */
function readingsOf(label: string): Reading[] {
  const key = identifierKey(label);
  const whole = { keys: [key] };
  const split = (separator: RegExp): string[] => key.split(separator).map(identifierKey).filter(Boolean);
  if (/\/\/\/|;/.test(key)) return [whole, { keys: split(/\/\/\/|;/), several: true }];
  if (!key.includes('|')) return [whole, ...ensemblReadings(key), ...dateReadings(key)];
  const parts = split(/\|/);
  return [whole, { keys: parts.filter((part) => /^(ens[a-z]*)?\d+$/.test(part)) }, { keys: parts }];
}

export interface FoundGene extends GeneReference {
  key: string;
  kind: IdentifierKind;
  taxon: number;
  /** Empty unless letter case may matter. */
  synonyms: string[];
}

/** Of the genes that have a key, best kind first: those whose name is spelt as in the label, else all of the best kind. */
function likeliest(genes: FoundGene[], label: string): FoundGene[] {
  if (genes.length < 2) return genes;
  const names = [label.trim(), ...label.split(/\s*(?:\/\/\/|[;|])\s*/)].filter(
    (name) => identifierKey(name) === genes[0].key,
  );
  const best = genes.filter(({ kind }) => kind === genes[0].kind);
  if (genes[0].kind === 'ACCESSION') return best;
  const bySymbol = best.filter(({ symbol }) => names.includes(symbol));
  const bySynonym = genes.filter(
    ({ taxon, synonyms }) => taxon === CASE_SENSITIVE_TAXON && synonyms.some((synonym) => names.includes(synonym)),
  );
  return [bySymbol, bySynonym].find(({ length }) => length > 0) ?? best;
}

/** `find` gives the genes of some keys, best kind first. */
export async function matchLabels(
  labels: readonly string[],
  find: (keys: string[]) => Promise<FoundGene[]> | FoundGene[],
  { anyCase = false } = {},
): Promise<GeneMatch[]> {
  const readings = labels.map(readingsOf);
  const genesByKey = groupBy(await find([...new Set(readings.flat().flatMap(({ keys }) => keys))]), (gene) => gene.key);

  return readings.map((labelReadings, index) => {
    for (const { keys, several = false, repaired = false } of labelReadings) {
      const genes = keys.flatMap((key) => likeliest(genesByKey.get(key) ?? [], labels[index]));
      const candidates = [
        ...new Map(genes.map(({ id, accession, symbol }) => [id, { id, accession, symbol }])).values(),
      ];
      if (candidates.length === 0) continue;
      if (
        !anyCase &&
        genes.every((gene) => isRodentName(labels[index], gene, (part) => identifierKey(part) === gene.key))
      ) {
        return { gene: null, candidates: [], repaired: false, isRodent: true };
      }
      const isOneGene = candidates.length === 1 && (!several || genes.length === keys.length);
      if (!isOneGene) return { gene: null, candidates, repaired };
      return { gene: candidates[0], candidates, repaired };
    }
    return { gene: null, candidates: [], repaired: false };
  });
}

/**
 * Resolves labels as an accession or cross-reference, else as a symbol, else as a synonym. The first kind that knows a
 * label decides. Letter case counts only where it tells two genes apart, or a rodent's gene from a human one; `anyCase`
 * drops the latter, for a name that someone typed to look a gene up.
 */
export async function resolveGenes(
  db: Database,
  annotationSetId: number,
  labels: readonly string[],
  options?: { anyCase: boolean },
): Promise<GeneMatch[]> {
  const matches: GeneMatch[] = [];
  for (const batch of chunks(labels, BATCH_LABELS)) {
    const find = (keys: string[]): Promise<FoundGene[]> => db.$queryRaw`
      SELECT i.key, i.kind, g.id, g.accession, g.symbol, g.taxon,
             CASE WHEN g.taxon = ${CASE_SENSITIVE_TAXON} OR i.kind = 'SYNONYM' THEN g.synonyms ELSE '{}' END AS synonyms
      FROM "GeneIdentifier" i JOIN "Gene" g ON g.id = i."geneId"
      WHERE i."annotationSetId" = ${annotationSetId} AND i.key = ANY(${keys})
      ORDER BY i.kind, g.id`;
    matches.push(...(await matchLabels(batch, find, options)));
  }
  return matches;
}

export interface ResolvedName extends GeneMatch {
  label: string;
  /** What was resolved: the label, or what a probe map gives for it. */
  identifier: string;
}

/** Labels together with their matches. */
export async function resolveNames(
  db: Database,
  annotationSetId: number,
  labels: readonly string[],
  identifiers = labels,
): Promise<ResolvedName[]> {
  const matches = await resolveGenes(db, annotationSetId, identifiers);
  return matches.map((match, index) => ({ label: labels[index], identifier: identifiers[index], ...match }));
}
