import { counted, joined, quote } from '../base/wording.js';
import { FormatError } from './FormatError.js';
import type { InputFile } from './InputFile.js';
import { findCycle } from './ontology/findCycle.js';
import type { Aspect, OboTerm, Relation } from './ontology/OboTerm.js';
import { plainValue, quotedValue, readStanzas, type Stanza } from './ontology/readStanzas.js';
import { refuseManyEntries } from './refuseExcess.js';

export type { OboTerm };

export interface Ontology {
  /** The header's data-version, as written. */
  version: string | null;
  terms: OboTerm[];
  notes: string[];
}

const ASPECTS = new Map<string, Aspect>([
  ['biological_process', 'BIOLOGICAL_PROCESS'],
  ['molecular_function', 'MOLECULAR_FUNCTION'],
  ['cellular_component', 'CELLULAR_COMPONENT'],
]);
const RELATIONS = new Map<string, Relation>([
  ['is_a', 'IS_A'],
  ['part_of', 'PART_OF'],
  ['BFO:0000050', 'PART_OF'],
  ['regulates', 'REGULATES'],
  ['RO:0002211', 'REGULATES'],
  ['negatively_regulates', 'NEGATIVELY_REGULATES'],
  ['RO:0002212', 'NEGATIVELY_REGULATES'],
  ['positively_regulates', 'POSITIVELY_REGULATES'],
  ['RO:0002213', 'POSITIVELY_REGULATES'],
]);
const CHECK_FILE = 'Check that the file was not cut short or edited.';

/** Reads the terms of the Gene Ontology's three aspects from an OBO file. */
export async function readObo(file: InputFile): Promise<Ontology> {
  const terms = new Map<string, OboTerm>();
  const lines = new Map<string, number>();
  const otherRelations = new Map<string, number>();
  let header!: Stanza;
  let last!: Stanza;
  for await (const stanza of readStanzas(file)) {
    last = stanza;
    if (stanza.type === null) header = stanza;
    if (stanza.type !== 'Term') continue;
    const accession = requireValue(file, stanza, 'id');
    if (lines.has(accession)) {
      throw new FormatError(
        file,
        `The term ${quote(accession)} is also defined in line ${lines.get(accession)}. Keep one of the two.`,
        {
          line: stanza.line,
        },
      );
    }
    lines.set(accession, stanza.line);
    refuseManyEntries(file, lines.size, { noun: 'term', line: stanza.line });
    const namespace = valuesOf(stanza, 'namespace').at(0) ?? valuesOf(header, 'default-namespace').at(0) ?? '';
    const aspect = ASPECTS.get(namespace.toLowerCase());
    if (aspect) terms.set(accession, toTerm(file, stanza, { accession, aspect, otherRelations }));
  }
  if (terms.size === 0) {
    throw new FormatError(
      file,
      `The file has no term in the namespaces ${joined([...ASPECTS.keys()])}. Give a whole Gene Ontology file, such as go-basic.obo.`,
    );
  }

  const absent = dropAbsentParents(terms);
  const undefinedParents = [...absent].filter((accession) => !lines.has(accession));
  if (last.type === 'Term') refuseCutShort(file, { last, terms, undefinedParents });
  const cycle = findCycle(terms);
  if (cycle) {
    throw new FormatError(
      file,
      `These terms are their own ancestors by is_a and part_of: ${joined(cycle, 50)}. Remove one of the links, or use go-basic.obo.`,
      { line: lines.get(cycle[0]) },
    );
  }

  const notes: string[] = [];
  if (otherRelations.size > 0) {
    const tallies = [...otherRelations].map(([name, links]) => `${name} (${counted(links, 'link')})`);
    notes.push(`Skipped relations that annotations do not follow: ${joined(tallies)}.`);
  }
  if (lines.size > terms.size)
    notes.push(`Skipped ${counted(lines.size - terms.size, 'term')} outside the three aspects of GO.`);
  if (absent.size > 0) {
    notes.push(
      `Skipped links to ${counted(absent.size, 'parent')} not among the file's GO terms: ${joined([...absent], 5)}.`,
    );
  }
  return { version: valuesOf(header, 'data-version').at(0) || null, terms: [...terms.values()], notes };
}

function valuesOf({ clauses }: Stanza, tag: string): string[] {
  return [...new Set(clauses.filter((clause) => clause.tag === tag).map(plainValue))];
}

function requireValue(file: InputFile, stanza: Stanza, tag: string): string {
  const values = valuesOf(stanza, tag);
  if (values.length === 1 && values[0] !== '') return values[0];
  const problem = values.length > 1 ? `more than one ${tag}` : `no ${tag}`;
  throw new FormatError(file, `The term has ${problem}. ${CHECK_FILE}`, { line: stanza.line });
}

function toTerm(
  file: InputFile,
  stanza: Stanza,
  { accession, aspect, otherRelations }: { accession: string; aspect: Aspect; otherRelations: Map<string, number> },
): OboTerm {
  const parents = new Map<string, OboTerm['parents'][number]>();
  const synonyms = new Set<string>();
  let definition: string | null = null;
  for (const clause of stanza.clauses) {
    const { tag, line } = clause;
    if (tag === 'def') definition = quotedValue(file, clause) || null;
    else if (/^((exact|narrow|broad|related)_)?synonym$/.test(tag)) synonyms.add(quotedValue(file, clause));
    else if (tag === 'is_a' || tag === 'relationship') {
      const words = plainValue(clause).split(/\s+/);
      const [name, parent] = tag === 'is_a' ? [tag, words[0]] : words;
      if (!parent) throw new FormatError(file, `The "${tag}" line names no term. ${CHECK_FILE}`, { line });
      const relation = RELATIONS.get(name);
      if (relation) parents.set(`${relation} ${parent}`, { accession: parent, relation });
      else otherRelations.set(name, (otherRelations.get(name) ?? 0) + 1);
    }
  }
  return {
    accession,
    name: requireValue(file, stanza, 'name'),
    aspect,
    definition,
    synonyms: [...synonyms],
    alternativeIds: valuesOf(stanza, 'alt_id'),
    obsolete: valuesOf(stanza, 'is_obsolete').at(0)?.toLowerCase() === 'true',
    replacedBy: valuesOf(stanza, 'replaced_by'),
    consider: valuesOf(stanza, 'consider'),
    parents: [...parents.values()],
  };
}

function dropAbsentParents(terms: ReadonlyMap<string, OboTerm>): Set<string> {
  const absent = new Set<string>();
  for (const term of terms.values()) {
    for (const { accession } of term.parents) if (!terms.has(accession)) absent.add(accession);
    term.parents = term.parents.filter(({ accession }) => terms.has(accession));
  }
  return absent;
}

/**
 * OBO has no end mark. But releases list their terms in order, so a cut one lacks only parents that would have come
 * later, whereas a subset lacks parents from all over.
 */
function refuseCutShort(
  file: InputFile,
  { last, terms, undefinedParents }: { last: Stanza; terms: ReadonlyMap<string, OboTerm>; undefinedParents: string[] },
): void {
  const [accession] = valuesOf(last, 'id');
  const later = undefinedParents.filter((parent) => parent > accession);
  const lacksTheRest = later.length >= 5 && later.length >= undefinedParents.length - 1;
  const stopsMidTerm =
    !last.ended && (undefinedParents.length > 0 || (accession.startsWith('GO:') && !terms.has(accession)));
  if (!lacksTheRest && !stopsMidTerm) return;
  const lacking =
    undefinedParents.length > 0 ? ` and lacks parents that it refers to (${joined(undefinedParents, 3)})` : '';
  throw new FormatError(
    file,
    `The file stops at ${quote(accession)}${lacking}, so it was cut short. Download it again.`,
    {
      line: last.clauses.at(-1)!.line,
    },
  );
}
