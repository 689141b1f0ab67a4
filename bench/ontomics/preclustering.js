import { readFileSync } from 'node:fs';
import { matrixFromRows, selectRows } from '../../dist/methods/DenseMatrix.js';
import { splitClass } from '../../dist/methods/preclustering/splitClass.js';
import { deriveSeed } from '../../dist/methods/Random.js';
import { timed } from './timed.js';

const { classes, minGenes, maxClusters, ...tables } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const profiles = matrixFromRows(tables.profiles);
const coordinates = matrixFromRows(tables.coordinates);

const { seconds, result } = await timed(() =>
  classes.map(({ accession, genes }) => {
    const options = { minGenes, maxClusters, seed: deriveSeed(1, accession) };
    return splitClass(selectRows(profiles, genes), selectRows(coordinates, genes), options);
  }),
);
console.log(JSON.stringify({ seconds, bic: result.map(({ fit }) => fit.bic) }));
