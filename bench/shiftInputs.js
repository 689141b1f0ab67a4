// A study of disease with the genes of each GO term, and its shifts as an enrichment tests them.
import { readFile } from 'node:fs/promises';
import { followedRelations } from '../dist/catalog/genes/AnnotationIndex.js';
import { signedScore } from '../dist/methods/comparison/normalScore.js';
import { genesByTerm } from '../dist/methods/enrichment/genesByTerm.js';
import { universeOf } from '../dist/methods/enrichment/universeOf.js';
import { designMatrix, indicators } from '../dist/methods/linearModel/designMatrix.js';
import { createGeneFitter } from '../dist/methods/linearModel/fitGene.js';
import { moderate } from '../dist/methods/linearModel/moderate.js';
import { createSplitter } from '../dist/methods/shifts/splitGene.js';
import { standardizeGenes } from '../dist/methods/shifts/standardizeGenes.js';
import { testShifts } from '../dist/methods/shifts/testShifts.js';
import { readAnnotatedGenes, readRows, referencePath, seedPath } from './readInputs.js';

const LEAST_GENES = 10;

export const readHumanGenes = () =>
  readAnnotatedGenes(seedPath('human/go-2022-07-01.obo.gz'), seedPath('human/gene2go.gz'));

/** For each aspect, its universe and its terms of at least ten genes, as indexes of these Entrez numbers. */
export function termFamilies({ terms, indexOfTerm, genes }, accessions) {
  const termsOf = new Map(genes.map((gene) => [gene.accession, gene.terms]));
  const relations = followedRelations(false);
  const members = genesByTerm(
    accessions.map((accession) => termsOf.get(accession) ?? []),
    terms.map(({ parents }) =>
      parents.filter(({ relation }) => relations.includes(relation)).map(({ accession }) => indexOfTerm.get(accession)),
    ),
  );
  return [...new Set(terms.map(({ aspect }) => aspect))].map((aspect) => {
    const sets = members.filter((_, term) => terms[term].aspect === aspect);
    const universe = universeOf(sets);
    return {
      universe: [...universe],
      sets: sets.filter(({ length }) => length >= LEAST_GENES && length < universe.length).map((set) => [...set]),
    };
  });
}

export async function readDisease(name, human) {
  const path = (suffix) => referencePath(`external/diseases/${name}.${suffix}`);
  const { sampleNames, rows } = await readRows(path('expression.tsv.gz'));
  const lines = (await readFile(path('samples.tsv'), 'utf8')).trimEnd().split('\n');
  const sheet = new Map(lines.map((line) => line.split('\t')).map(([sample, ...cells]) => [sample, cells]));
  const patients = sampleNames.map((sample) => sheet.get(sample)[1]);
  return {
    values: rows.map(({ values }) => [...values]),
    groupOf: sampleNames.map((sample) => Number(sheet.get(sample)[0] !== 'control')),
    patientOf: patients[0] ? patients.map((patient) => [...new Set(patients)].indexOf(patient)) : null,
    families: termFamilies(
      human,
      rows.map(({ label }) => label),
    ),
  };
}

export function withTypedArrays({ values, families, ...design }) {
  return {
    ...design,
    values: values.map((row) => Float64Array.from(row)),
    families: families.map(({ universe, sets }) => ({
      universe: Int32Array.from(universe),
      sets: sets.map((set) => Int32Array.from(set)),
    })),
  };
}

/** From the values on: the genes' model, and both tests of every term. */
export function shiftsOf({ values, groupOf, patientOf, families }) {
  const tested = indicators(groupOf, 2);
  const patients = patientOf ? indicators(patientOf, Math.max(...patientOf) + 1) : [];
  const fitGene = createGeneFitter(designMatrix(tested, patientOf ? [{ levelOf: patientOf }] : []));
  const split = createSplitter({ columns: [new Float64Array(groupOf.length).fill(1), ...patients, ...tested] });
  const { tests } = moderate(
    values.map((row) => fitGene(row)),
    { trend: false },
  );
  const genes = {
    scores: new Float64Array(tests.map(({ log10P, statistic }) => signedScore(log10P, statistic))),
    changes: new Float64Array(tests.map(({ coefficients }) => coefficients[0])),
    standardized: standardizeGenes(
      values.map((row) => split(row)),
      { trend: false },
    ),
  };
  const shifts = families.flatMap(({ sets, universe }) =>
    testShifts(sets, genes, { universe, threshold: 0.05, isCorrected: true }),
  );
  return { shifts, scores: genes.scores };
}
