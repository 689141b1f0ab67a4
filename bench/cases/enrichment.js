import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { followedRelations } from '../../dist/catalog/genes/AnnotationIndex.js';
import { Random } from '../../dist/methods/Random.js';
import { measure } from '../measure.js';
import { readAnnotatedGenes, seedPath } from '../readInputs.js';

const ONTOLOGY = seedPath('human/go-2022-07-01.obo.gz');
const SELECTED_SHARE = 0.25;

/** Random scores, lifted for the genes of one term in fifty so that some terms are enriched. Strongest first. */
function scoreGenes(genes, terms, random) {
  const isActive = terms.map(() => random.uniform() < 0.02);
  return genes
    .map((gene) => ({ ...gene, log10P: Math.log10(random.uniform()) * (gene.terms.some((t) => isActive[t]) ? 3 : 1) }))
    .sort((first, second) => first.log10P - second.log10P);
}

function compare(ours, theirs) {
  const count = Object.keys(theirs).length;
  if (Object.keys(ours).length !== count) throw new Error(`${Object.keys(ours).length} terms against ${count}.`);
  let gap = 0;
  for (const [term, [annotated, selected, log10P]] of Object.entries(theirs)) {
    if (ours[term][0] !== annotated || ours[term][1] !== selected) throw new Error(`The counts of ${term} differ.`);
    gap = Math.max(gap, Math.abs(ours[term][2] - log10P));
  }
  if (!(gap < 1e-8)) throw new Error(`Fisher's log10 p differs by ${gap}.`);
  return `${count} terms: same counts, log10 p within ${gap.toExponential(0)}`;
}

export default {
  name: 'Fisher and KS on all human terms',
  async run({ scale, folder }) {
    const { terms, indexOfTerm, genes } = await readAnnotatedGenes(ONTOLOGY, seedPath('human/gene2go.gz'));
    const random = new Random(1);
    const annotated = genes.filter((gene) => gene.terms.length > 0 && random.uniform() < scale);
    const scored = scoreGenes(annotated, terms, random);
    const relations = followedRelations(false);
    const [input, obo] = [join(folder, 'genes.json'), join(folder, 'go.obo')];
    await writeFile(obo, gunzipSync(await readFile(ONTOLOGY)));
    await writeFile(
      input,
      JSON.stringify({
        terms: terms.map(({ accession, aspect, parents }) => ({
          accession,
          aspect,
          parents: parents
            .filter(({ relation }) => relations.includes(relation))
            .map((parent) => indexOfTerm.get(parent.accession)),
        })),
        termsOfGene: scored.map((gene) => gene.terms),
        log10P: scored.map((gene) => gene.log10P),
        selectedShare: SELECTED_SHARE,
      }),
    );

    const ontomics = await measure(new URL('../ontomics/enrichment.js', import.meta.url), [input]);
    const other = await measure(new URL('../peers/enrichment.py', import.meta.url), [input, obo], {
      needs: ['goatools', 'scipy'],
    });
    return [{ peer: other.peer, ontomics, other, must: 20, agreement: compare(ontomics.tests, other.tests) }];
  },
};
