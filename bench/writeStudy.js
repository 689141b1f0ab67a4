import { createWriteStream, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { gunzipSync } from 'node:zlib';
import { simulateStudy } from './simulateStudy.js';

export const PAPER = { samples: 6344, genes: 60_660, classes: 14 };

const readSeed = (name) =>
  String(gunzipSync(readFileSync(`seeds/human/${name}.gz`)))
    .split('\n')
    .slice(1, -1)
    .map((line) => line.split('\t'));

/** Human genes, those of one biological process side by side, so that the simulation's modules fall into terms. */
function humanGenes() {
  const processes = readSeed('gene2go').filter((cells) => cells[7] === 'Process' && cells[3] !== 'ND');
  const processOf = new Map(processes.map(([, gene, term]) => [gene, term]));
  const annotated = [...processOf.keys()].sort((first, second) =>
    processOf.get(first).localeCompare(processOf.get(second)),
  );
  return [...annotated, ...readSeed('gene_info').flatMap(([, gene]) => (processOf.has(gene) ? [] : gene))];
}

/** Writes a simulated study of all its genes and a share of its samples, as a table of counts and a sample sheet. */
export async function writeStudy(folder, scale, size = PAPER) {
  const samples = Math.round(size.samples * scale);
  const { classOf, rows } = simulateStudy({ ...size, samples, seed: 1 });
  const names = Array.from(classOf, (_, sample) => `s${sample}`);
  const study = {
    table: join(folder, `counts-${samples}.tsv`),
    sheet: join(folder, `samples-${samples}.tsv`),
    samples,
  };
  writeFileSync(
    study.sheet,
    ['sample\tclass', ...names.map((name, sample) => `${name}\tc${classOf[sample]}`), ''].join('\n'),
  );
  const genes = humanGenes();
  let [first, last] = [0, genes.length - 1];
  function* lines() {
    yield `gene\t${names.join('\t')}\n`;
    for (const counts of rows) {
      // The annotated genes are the expressed ones, as in a real study.
      const isExpressed = counts.reduce((sum, count) => sum + count) > samples;
      study.lastRow = { label: genes[isExpressed ? first++ : last--], values: [...counts] };
      yield `${study.lastRow.label}\t${new Int32Array(counts).join('\t')}\n`;
    }
  }
  await pipeline(lines, createWriteStream(study.table));
  return study;
}
