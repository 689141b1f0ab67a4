import { readFileSync } from 'node:fs';
import { createWorkspace, measureBicluster } from '../../dist/methods/biclustering/measureBicluster.js';
import { matrixFromRows } from '../../dist/methods/DenseMatrix.js';
import { timed } from './timed.js';

const { rows, populations } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const matrix = matrixFromRows(rows);
const workspace = createWorkspace(matrix.columns);

const { seconds, result } = await timed(() =>
  populations.map((population) => population.map((individual) => measureBicluster(matrix, individual, workspace))),
);
const objectives = result.map((all) => all.map((own) => [own.msa, own.msr, own.volume, own.geneVariance]));
console.log(JSON.stringify({ seconds, objectives }));
