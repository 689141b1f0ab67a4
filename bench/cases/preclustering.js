import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { groupBy, indexes } from '../../dist/base/collections.js';
import { highestRow } from '../../dist/catalog/matrix/mergeRows.js';
import { readGeneInfo } from '../../dist/formats/readGeneInfo.js';
import { matrixFromRows, rowOf } from '../../dist/methods/DenseMatrix.js';
import { genesByTerm } from '../../dist/methods/enrichment/genesByTerm.js';
import { fitCoordinates } from '../../dist/methods/preclustering/fitCoordinates.js';
import { interactionTable } from '../../dist/methods/preclustering/interactionTable.js';
import { levelMeans } from '../../dist/methods/preclustering/levelMeans.js';
import { measure } from '../measure.js';
import { inputFile, readAnnotatedGenes, readRows, referencePath, seedPath } from '../readInputs.js';

const SETTINGS = { minGenes: 4, maxClusters: 8 };
/** The standard of fit: this share of the classes come this close to mclust's BIC, and the sum is better. */
const LEAST_CLOSE_SHARE = 0.9;
const BIC_TOLERANCE = 2;

/** One varying, complete row for each gene that exactly one label of `labelsOfGene` leads to. */
function rowsOfGenes(rows, labelsOfGene) {
  const pairs = [...labelsOfGene].flatMap(([gene, labels]) => [...new Set(labels)].map((label) => ({ gene, label })));
  const candidates = groupBy(pairs, ({ label }) => label);
  const mapped = rows
    .map(({ label, values }) => ({ labels: [label], values, genes: candidates.get(label.replace(/\.\d+$/, '')) }))
    .filter(({ genes }) => genes?.length === 1);
  return [...groupBy(mapped, ({ genes }) => genes[0].gene)]
    .map(([gene, own]) => ({ gene, values: highestRow(own, indexes(own[0].values.length)).values }))
    .filter(({ values }) => !values.includes(NaN) && values.some((value) => value !== values[0]));
}

/** The biological processes with enough directly annotated rows. */
function classesOf(rows, { terms, genes }) {
  const termsOfGene = new Map(genes.map((gene) => [gene.accession, gene.terms]));
  const members = genesByTerm(
    rows.map(({ gene }) => termsOfGene.get(gene) ?? []),
    terms.map(() => []),
  );
  return terms
    .map(({ accession }, term) => ({ accession, genes: [...members[term]] }))
    .filter(({ genes }, term) => terms[term].aspect === 'BIOLOGICAL_PROCESS' && genes.length >= SETTINGS.minGenes);
}

async function myoblastInteraction() {
  const table = await readRows(referencePath('packaged/myoblast/fpkm.tsv.gz'));
  const sheet = await readFile(referencePath('packaged/myoblast/samples.tsv'));
  const hours = new Map(parse(sheet, { delimiter: '\t', columns: true }).map(({ sample, Hours }) => [sample, Hours]));
  const info = await readGeneInfo(inputFile(seedPath('human/gene_info.gz')), { taxon: 9606 });
  const labels = new Map(info.map((gene) => [gene.accession, gene.crossReferences.map(({ accession }) => accession)]));
  const rows = rowsOfGenes(table.rows, labels);
  const logs = matrixFromRows(rows.map(({ values }) => values.map((value) => Math.log2(value + 1))));
  const columns = groupBy(indexes(logs.columns), (column) => hours.get(table.sampleNames[column]));
  const levels = [...columns.values()].map((cell) => [cell]);
  const annotated = await readAnnotatedGenes(seedPath('human/go-2022-07-01.obo.gz'), seedPath('human/gene2go.gz'));
  return { profiles: interactionTable(levelMeans(logs, levels)), classes: classesOf(rows, annotated) };
}

async function spellmanCellCycle() {
  const table = await readRows(referencePath('packaged/spellman/cdc15.tsv'));
  const annotated = await readAnnotatedGenes(
    referencePath('external/yeast/go-2012-01-04.obo.gz'),
    referencePath('external/yeast/sgd-2011-12-24.gaf.gz'),
  );
  const labels = new Map(annotated.genes.map((gene) => [gene.accession, [gene.symbol, ...gene.synonyms]]));
  const rows = rowsOfGenes(table.rows, labels);
  return { profiles: matrixFromRows(rows.map(({ values }) => values)), classes: classesOf(rows, annotated) };
}

function compare(ours, theirs) {
  const leads = ours.map((bic, index) => bic - theirs[index]);
  const closeShare = leads.filter((lead) => lead >= -BIC_TOLERANCE).length / leads.length;
  const total = leads.reduce((sum, lead) => sum + lead);
  const agreement =
    `${(100 * closeShare).toFixed(1)}% of ${leads.length} classes at most ${BIC_TOLERANCE} below in BIC; ` +
    `sum ${Math.abs(total).toFixed(0)} ${total > 0 ? 'better' : 'worse'}`;
  if (!(closeShare >= LEAST_CLOSE_SHARE && total > 0)) throw new Error(agreement);
  return agreement;
}

async function race({ profiles, classes }, { scale, folder, label, must }) {
  const toRows = (matrix) => indexes(matrix.rows).map((row) => [...rowOf(matrix, row)]);
  const input = join(folder, `${label}.json`);
  await writeFile(
    input,
    JSON.stringify({
      profiles: toRows(profiles),
      coordinates: toRows(fitCoordinates(profiles)),
      classes: classes.filter((_, index) => index % Math.round(1 / scale) === 0),
      ...SETTINGS,
    }),
  );
  const ontomics = await measure(new URL('../ontomics/preclustering.js', import.meta.url), [input]);
  const other = await measure(new URL('../peers/preclustering.R', import.meta.url), [input], {
    needs: ['mclust', 'jsonlite'],
  });
  return { peer: `${other.peer}, ${label}`, ontomics, other, must, agreement: compare(ontomics.bic, other.bic) };
}

export default {
  name: 'Preclustering',
  run: async ({ scale, folder }) => [
    await race(await myoblastInteraction(), { scale, folder, label: 'myoblasts', must: 5 }),
    // Too few classes to take a share of.
    await race(await spellmanCellCycle(), { scale: 1, folder, label: 'Spellman', must: null }),
  ],
};
