import { readFileSync } from 'node:fs';
import { enrichTerms } from '../../dist/analyses/enrichment/enrichTerms.js';
import { selectByScore } from '../../dist/analyses/enrichment/SelectedGenes.js';
import { genesByTerm } from '../../dist/methods/enrichment/genesByTerm.js';
import { timed } from './timed.js';

const { terms, termsOfGene, log10P, selectedShare } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const members = genesByTerm(
  termsOfGene,
  terms.map((term) => term.parents),
);
const loaded = terms
  .map(({ aspect, parents }, id) => ({
    id,
    aspect,
    genes: members[id],
    parents: parents.map((parent) => ({ id: parent })),
  }))
  .filter(({ genes }) => genes.length);
const scores = log10P.map((value) => ({ log10P: value, adjusted: 0 }));
const settings = {
  algorithm: 'CLASSIC',
  regulation: 'ANY',
  groupingSimilarity: 0.7,
  geneThreshold: 0.05,
  maxSelectedFraction: selectedShare,
  // GOATOOLS tests terms of any size.
  minTermSize: 1,
  termThreshold: 0.05,
  termCorrection: 'BENJAMINI_HOCHBERG',
};

const { seconds, result } = await timed(() => enrichTerms(loaded, selectByScore(scores, settings), settings));

const tests = result
  .flatMap((aspect) => aspect.tests)
  .map((test) => [terms[test.termId].accession, [test.annotatedCount, test.selectedCount, test.fisherLog10P]]);
console.log(JSON.stringify({ seconds, tests: Object.fromEntries(tests) }));
