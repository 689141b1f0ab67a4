import { extent } from '../../figures/extent.js';
import { diagonal, scatterPanel } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import type { ChangedTermFragment as Change, TermChangeOutcome, TermChangeReason } from '../../generated/operations.js';
import { type Column, number, pValue, text } from '../../tables/columns.js';

export const OUTCOMES: Record<TermChangeOutcome, string> = {
  KEPT: 'Kept',
  GAINED: 'Gained',
  LOST: 'Lost',
  NEITHER: 'Never retained',
};

export const REASONS: Record<TermChangeReason, string> = {
  MERGED: 'Merged into another term',
  OBSOLETED: 'Made obsolete',
  REMOVED: 'Removed from GO',
  NEW: 'New in GO',
  ABSORBED: 'Took in other terms',
  GENES_GAINED: 'Gained genes',
  GENES_LOST: 'Lost genes',
  BACKGROUND: 'The background changed',
};

export const reasonsOf = ({ reasons }: Change): string => reasons.map((reason) => REASONS[reason]).join('; ');

export const CHANGE_COLUMNS: Column<Change>[] = [
  text('Term', (row) => row.term.name, { width: 260 }),
  text('Accession', (row) => row.term.accession),
  text('Outcome', (row) => OUTCOMES[row.outcome]),
  text('Why', (row) => reasonsOf(row) || null, { width: 220 }),
  pValue('p before', (row) => row.before?.fisher),
  pValue('p after', (row) => row.after?.fisher),
  number('Genes gained', (row) => row.gainedCount),
  number('Genes lost', (row) => row.lostCount),
];

export function drawChanges(
  { changes, before, after }: { changes: Change[]; before: string; after: string },
  sheet: Sheet,
): Drawing {
  const { up, down, faint } = sheet.palette;
  const colours = { GAINED: up, LOST: down, KEPT: faint, NEITHER: faint };
  const place = (change: Change): [number, number] => [
    -(change.before?.fisher.log10P ?? 0),
    -(change.after?.fisher.log10P ?? 0),
  ];
  const panel = scatterPanel(changes, sheet, {
    place,
    colour: ({ outcome }) => colours[outcome],
    name: ({ outcome, term }) => outcome !== 'KEPT' && term.name,
    labels: 5,
    tip: (change) => ({
      key: change.term.accession,
      lines: [change.term.name, OUTCOMES[change.outcome], reasonsOf(change)],
    }),
    guides: diagonal(sheet, extent([0, ...changes.flatMap(place)])),
    x: { label: `−log₁₀ p under ${before}`, type: 'sqrt' },
    y: { label: `−log₁₀ p under ${after}`, type: 'sqrt' },
  });
  const swatches = (['GAINED', 'LOST', 'KEPT'] as const).map((outcome) => ({
    label: OUTCOMES[outcome],
    colour: colours[outcome],
  }));
  return { panels: [panel], legends: [{ swatches }] };
}
