import { createReadStream } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readAnnotations } from '../dist/formats/readAnnotations.js';
import { readMatrix } from '../dist/formats/readMatrix.js';
import { readObo } from '../dist/formats/readObo.js';

export const seedPath = (name) => fileURLToPath(new URL(`../seeds/${name}`, import.meta.url));

export function referencePath(name) {
  const folder = process.env.ONTOMICS_REFERENCE_DATA;
  if (!folder) throw new Error(`Set ONTOMICS_REFERENCE_DATA to the folder that holds data/${name}.`);
  return join(folder, 'data', name);
}

export const inputFile = (path) => ({ name: basename(path), open: () => createReadStream(path) });

export async function readRows(path) {
  const { sampleNames, rows } = await readMatrix(inputFile(path));
  const all = [];
  for await (const row of rows) all.push(row);
  return { sampleNames, rows: all };
}

/** Terms and genes, each gene with the indexes of the terms that analyses count for it. */
export async function readAnnotatedGenes(oboPath, annotationPath) {
  const terms = (await readObo(inputFile(oboPath))).terms.filter((term) => !term.obsolete);
  const indexOfTerm = new Map(
    terms.flatMap((term, index) => [term.accession, ...term.alternativeIds].map((id) => [id, index])),
  );
  const { genes, annotations } = await readAnnotations(inputFile(annotationPath));
  const termsOfGene = genes.map(() => []);
  for (const { gene, term, evidence, negated } of annotations) {
    if (!negated && evidence !== 'ND' && indexOfTerm.has(term)) termsOfGene[gene].push(indexOfTerm.get(term));
  }
  return { terms, indexOfTerm, genes: genes.map((gene, index) => ({ ...gene, terms: termsOfGene[index] })) };
}
