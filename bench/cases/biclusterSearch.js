import { delimiter, dirname } from 'node:path';
import which from 'which';
import { BICLUSTER_TESTS } from '../../dist/analyses/biclustering/enrichBiclusters.js';
import { enrichTerms } from '../../dist/analyses/enrichment/enrichTerms.js';
import { selectListed } from '../../dist/analyses/enrichment/SelectedGenes.js';
import { followedRelations } from '../../dist/catalog/genes/AnnotationIndex.js';
import { genesByTerm } from '../../dist/methods/enrichment/genesByTerm.js';
import { Random } from '../../dist/methods/Random.js';
import { measure } from '../measure.js';
import { readAnnotatedGenes, readRows, referencePath } from '../readInputs.js';

const RANDOM_DRAWS = 5;

/** The terms of the matrix's rows, which are labelled with systematic names: SGD gives those as synonyms. */
async function readTermsOfRows(labels) {
  const { terms, indexOfTerm, genes } = await readAnnotatedGenes(
    referencePath('external/yeast/go-2012-01-04.obo.gz'),
    referencePath('external/yeast/sgd-2011-12-24.gaf.gz'),
  );
  const termsOfName = new Map(
    genes.flatMap((gene) => [gene.symbol, ...gene.synonyms].map((name) => [name, gene.terms])),
  );
  const relations = followedRelations(false);
  const parentsOf = terms.map(({ parents }) =>
    parents.filter(({ relation }) => relations.includes(relation)).map(({ accession }) => indexOfTerm.get(accession)),
  );
  const members = genesByTerm(
    labels.map((label) => termsOfName.get(label) ?? []),
    parentsOf,
  );
  return terms
    .map(({ aspect }, id) => ({
      id,
      aspect,
      genes: members[id],
      parents: parentsOf[id].map((parent) => ({ id: parent })),
    }))
    .filter((term) => term.genes.length > 0);
}

/** Debian does not package biclust, so it may live in another R than the other peers. */
async function measureChengChurch(matrixPath) {
  const path = process.env.PATH;
  process.env.PATH = dirname(await which(process.env.BENCH_BICLUST_RSCRIPT ?? 'Rscript')) + delimiter + path;
  try {
    return await measure(new URL('../peers/chengChurch.R', import.meta.url), [matrixPath], { needs: ['biclust'] });
  } finally {
    process.env.PATH = path;
  }
}

export default {
  name: "Default bicluster search on Cho's yeast",
  // The matrix is small, so it is used whole at every scale.
  async run() {
    const matrixPath = referencePath('external/yeast/cho.tsv');
    const labels = (await readRows(matrixPath)).rows.map((row) => row.label);
    const terms = await readTermsOfRows(labels);
    const enrich = (genes) => enrichTerms(terms, genes, BICLUSTER_TESTS);
    const isEnriched = (rows) =>
      enrich(selectListed(labels.length, rows)).some(({ summary }) => summary.retainedTerms > 0);
    const describe = (name, geneSets) => {
      const enriched = geneSets.filter(isEnriched).length;
      return { share: enriched / geneSets.length, text: `${name} ${enriched}/${geneSets.length}` };
    };

    const script = new URL('../ontomics/biclusterSearch.js', import.meta.url);
    const ontomics = await measure(script, [matrixPath, 'default']);
    const smob = await measure(script, [matrixPath, 'smob']);
    const other = await measureChengChurch(matrixPath);
    const random = new Random(1);
    const rows = [...labels.keys()];
    const randomSets = ontomics.geneSets.flatMap(({ length }) =>
      Array.from({ length: RANDOM_DRAWS }, () => random.shuffle(rows, length).slice(0, length)),
    );

    const ours = describe('ours', ontomics.geneSets);
    const rivals = [
      describe('Cheng-Church', other.geneSets),
      describe('SMOB', smob.geneSets),
      describe('random sets', randomSets),
    ];
    const agreement = `with an enriched term: ${[ours, ...rivals].map(({ text }) => text).join(', ')}`;
    if (!rivals.every(({ share }) => ours.share > share))
      throw new Error(
        `Too few biclusters ${agreement}; in ${ontomics.seconds.toFixed(2)} s against ${other.seconds.toFixed(2)} s.`,
      );
    return [{ peer: other.peer, ontomics, other, must: 1, agreement }];
  },
};
