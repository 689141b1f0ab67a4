import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import { Random } from '../../dist/methods/Random.js';
import { Lab, measured } from '../Lab.js';
import { readHumanGenes } from '../shiftInputs.js';
import { importSeeds } from '../wholeRuns.js';

const [GENES, PER_GROUP, COMPARED, STORED] = [15_000, 6, 50, 1000];

/** Studies 0 and 1 have the same effects, as have 2 and 3, and so on. */
async function writeStudies(folder, count) {
  const genes = (await readHumanGenes()).genes.filter(({ terms }) => terms.length > 0).slice(0, GENES);
  const samples = Array.from({ length: 2 * PER_GROUP }, (_, sample) => [
    `s${sample}`,
    sample < PER_GROUP ? 'control' : 'treated',
  ]);
  const write = (name, rows) =>
    writeFile(
      join(folder, name),
      rows.map((cells) => `${cells.join('\t')}\n`),
    );
  await write('samples.tsv', [['sample', 'group'], ...samples]);
  const manifest = [['name', 'files', 'samples', 'values', 'attribute']];
  for (let study = 0; study < count; study++) {
    const [effects, noise] = [new Random(1000 + (study >> 1)), new Random(study)];
    const rows = genes.map(({ accession }) => {
      const effect = effects.normal() / 2;
      return [
        accession,
        ...samples.map(([, group]) => (8 + noise.normal() + (group === 'treated' ? effect : 0)).toFixed(3)),
      ];
    });
    await write(`${study}.tsv`, [['gene', ...samples.map(([name]) => name)], ...rows]);
    manifest.push([`study-${study}`, `${study}.tsv`, 'samples.tsv', 'log', 'group']);
  }
  await write('manifest.tsv', manifest);
}

/** A thousand runs would take long to make. The rest are imported results with the effects of the last studies. */
async function copySignatures(dataFolder, count) {
  const [, , , , host] = (await readFile(join(dataFolder, 'postgres/data/postmaster.pid'), 'utf8')).split('\n');
  const client = new pg.Client({ host, user: 'ontomics', database: 'postgres' });
  await client.connect();
  await client.query(
    `WITH made AS (
       INSERT INTO "ImportedResults" (name, digest, "geneCount", "hasEffects", report)
       SELECT 'copy ' || n, n, ${GENES}, TRUE, '{}' FROM generate_series(1, ${count}) n RETURNING id)
     INSERT INTO "Signature" ("resultsId", "annotationSetId", samples, "geneCount", "values")
     SELECT made.id, s."annotationSetId", '{}', s."geneCount", s."values"
     FROM made, LATERAL (SELECT * FROM "Signature" WHERE "runId" IS NOT NULL ORDER BY id DESC OFFSET made.id % 2 LIMIT 1) s`,
  );
  await client.end();
}

const contrast = (study) => `{ matrix: { dataset: "study-${study}" }, attribute: "group" }`;
const against = (seconds, work, ontomics, agreement) => ({
  peer: `${work}: ${seconds} s at most`,
  ontomics,
  other: { seconds, peakMegabytes: 0 },
  must: 1,
  agreement,
});

export default {
  name: 'Many studies',
  async run({ scale, folder }) {
    const [count, dataFolder] = [Math.max(4, Math.round(scale * COMPARED)), join(folder, 'store')];
    await writeStudies(folder, count);
    return Lab.use(dataFolder, {}, async (lab) => {
      await importSeeds(lab);
      await lab.command('import', 'studies', join(folder, 'manifest.tsv'), '--annotations', 'human');
      const contrasts = Array.from({ length: count }, (_, study) => contrast(study));
      const comparison = await measured(() =>
        lab.query(`{ comparison(input: { contrasts: [${contrasts}], annotations: "human" }, wait: 60) {
          result { independentStudyCount terms { nodes { term { name } studies { outcome } } } } } }`),
      );
      await copySignatures(dataFolder, STORED - count);
      const similar = await measured(() =>
        lab.query(`{ differentialExpression(input: { groups: ${contrast(0)}, annotations: "human" }) {
          result { similar { name dataset { name } effectCorrelation sharedGeneCount standing } } } }`),
      );
      const [first] = similar.answer.result.similar;
      if (first.dataset?.name !== 'study-1') throw new Error(`The most similar was ${first.name}.`);
      return [
        against(
          10,
          `A comparison of ${count}`,
          comparison,
          `${comparison.answer.result.independentStudyCount} independent studies`,
        ),
        against(
          1,
          `The similar among ${STORED}`,
          similar,
          `its twin is first, at r = ${first.effectCorrelation.toFixed(2)}`,
        ),
      ];
    });
  },
};
