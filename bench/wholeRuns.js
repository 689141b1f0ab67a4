// The imports and runs that the benchmarks of whole runs share, as the commands take them.
import { rm } from 'node:fs/promises';
import { writeStudy } from './writeStudy.js';

export const GROUPS = '--attribute class --annotations human';

export const RUNS = {
  selection: (dataset) => `gene-selection --dataset ${dataset} ${GROUPS}`,
  tuning: (dataset) => `gene-selection --dataset ${dataset} ${GROUPS} --random-sets 0 --tuning-trials 20`,
  preclustering: (dataset) =>
    `preclustering --dataset ${dataset} --annotations human --interaction-with class --propagate --chance-rounds 0`,
  biclustering: (dataset) => `biclustering --dataset ${dataset}`,
  smob: (dataset) => `biclustering --dataset ${dataset} --algorithm smob`,
};

const importLine = (lab, line) => lab.command('import', ...line.split(' '));

export async function importGo(lab) {
  await importLine(lab, 'ontology seeds/human/go-2022-07-01.obo.gz --name go');
  await importLine(
    lab,
    'annotations seeds/human/gene2go.gz --genes seeds/human/gene_info.gz --name human --ontology go',
  );
}

export async function importSeeds(lab) {
  await importGo(lab);
  await importLine(
    lab,
    'dataset seeds/bladder/expression.tsv.gz --probes seeds/probes/hgu133a.tsv.gz --name bladder --values log',
  );
}

/** Writes the simulated study at a scale, and calls `use` with the arguments that import it as `study-<scale>`. */
export async function withStudy(folder, scale, use) {
  const { table, sheet } = await writeStudy(folder, scale);
  await use(['import', 'dataset', table, '--samples', sheet, '--name', `study-${scale}`, '--values', 'counts']);
  await rm(table);
}
