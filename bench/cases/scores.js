import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readGeneInfo } from '../../dist/formats/readGeneInfo.js';
import { correlation } from '../../dist/methods/comparison/correlation.js';
import { measure } from '../measure.js';
import { inputFile, readRows, referencePath, seedPath } from '../readInputs.js';
import { readHumanGenes, termFamilies } from '../shiftInputs.js';

const MOST_GENES = 500;

/** The two scores weigh ranks differently, so they can only be alike. */
function compare(ours, theirs) {
  const correlations = ours
    .map((scores, set) => correlation(scores, theirs[set]))
    .sort((first, second) => first - second);
  const median = correlations[Math.floor(correlations.length / 2)];
  if (!(median > 0.9)) throw new Error(`The scores correlate at only ${median}.`);
  return `median r = ${median.toFixed(3)} over the samples`;
}

export default {
  name: 'Scores of GO terms in tcga6',
  async run({ scale, folder }) {
    const genes = await readGeneInfo(inputFile(seedPath('human/gene_info.gz')), {});
    const entrezOf = new Map(
      genes.flatMap((gene) => gene.crossReferences.map(({ accession }) => [accession, gene.accession])),
    );
    const { sampleNames, rows: all } = await readRows(referencePath('external/tcga6/counts.tsv.gz'));
    const rows = all.filter(
      ({ label, values }) => entrezOf.has(label) && values.filter((count) => count >= 10).length >= 10,
    );
    const sets = termFamilies(
      await readHumanGenes(),
      rows.map(({ label }) => entrezOf.get(label)),
    )
      .flatMap((family) => family.sets)
      .filter(({ length }) => length <= MOST_GENES);
    const samples = Math.ceil(scale * sampleNames.length);
    const files = [join(folder, 'sets.json'), join(folder, 'values.f64')];
    await writeFile(files[0], JSON.stringify({ genes: rows.length, samples, sets }));
    await writeFile(
      files[1],
      rows.map(({ values }) => new Uint8Array(Float64Array.from(values.slice(0, samples)).buffer)),
    );
    const ontomics = await measure(new URL('../ontomics/scores.js', import.meta.url), files);
    const other = await measure(new URL('../peers/scores.R', import.meta.url), files, { needs: ['GSVA', 'jsonlite'] });
    return [
      {
        peer: other.peer,
        ontomics,
        other,
        must: 20,
        agreement: `${sets.length} terms: ${compare(ontomics.scores, other.scores)}`,
      },
    ];
  },
};
