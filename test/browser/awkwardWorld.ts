// The small world as files, with sample names that a page or a spreadsheet might take for code.
import { gaf, GENES, matrixText, moduleTerm, plantedValues, SAMPLES } from '../support/smallWorld.js';

export const MARKUP = '<img src=x>';
export const FORMULA = '=1+1';
export const samples = SAMPLES.map((sample, index) => ({ ...sample, name: [MARKUP, FORMULA][index] ?? sample.name }));
export const MATRIX = matrixText(
  GENES,
  samples.map(({ name }) => name),
  plantedValues(),
);

export const annotationsOf = (moduleOf) =>
  gaf(
    GENES.flatMap((symbol, gene) =>
      [...'PFC'].map((code, aspect) => ({
        id: `T${gene + 1}`,
        symbol,
        code,
        term: moduleTerm(moduleOf(gene), aspect),
      })),
    ),
  );
export const ownModule = (gene) => Math.floor(gene / 20) + 1;
