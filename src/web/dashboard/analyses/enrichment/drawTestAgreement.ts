import { aspectColour, ASPECTS } from '../../figures/palette.js';
import { scatterPanel } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import type { TestedTermFragment } from '../../generated/operations.js';
import { inWords } from '../../wording.js';
import { describeTest, foldEnrichment } from './termColumns.js';

/** Fisher's test against Kolmogorov–Smirnov's, or against the fold enrichment where only Fisher's was made. */
export function drawTestAgreement({ tests }: { tests: TestedTermFragment[] }, sheet: Sheet): Drawing {
  const { palette } = sheet;
  const fisher = { label: '−log₁₀ p, Fisher' };
  const panel = scatterPanel(tests, sheet, {
    height: Math.min(500, Math.max(360, sheet.width * 0.8)),
    place: (test) => (test.ks ? [-test.fisher.log10P, -test.ks.log10P] : [foldEnrichment(test), -test.fisher.log10P]),
    colour: ({ retained, term }) => (retained ? aspectColour(palette, term.aspect) : palette.faint),
    radius: ({ retained }) => (tests.length < 300 ? 4 : retained ? 3 : 1.8),
    name: ({ retained, term }) => retained && term.name,
    labels: 8,
    tip: (test) => ({ key: test.term.accession, lines: [test.term.name, ...describeTest(test)] }),
    ...(tests[0].ks
      ? { x: fisher, y: { label: '−log₁₀ p, Kolmogorov–Smirnov' } }
      : { x: { label: 'Fold enrichment' }, y: fisher }),
  });
  const swatches = ASPECTS.map((aspect) => ({ label: inWords(aspect), colour: aspectColour(palette, aspect) }));
  return { panels: [panel], legends: [{ swatches: [...swatches, { label: 'Not retained', colour: palette.faint }] }] };
}
