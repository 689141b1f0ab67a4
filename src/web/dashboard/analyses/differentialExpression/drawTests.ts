import * as Plot from '@observablehq/plot';
import { extent, reach } from '../../figures/extent.js';
import { guideLine, type Scatter, scatterPanel } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import type { StudyDesignFragment, TestedGeneFragment as Test } from '../../generated/operations.js';
import { formatNumber, formatP, rowName } from '../../wording.js';

interface Tests {
  /** Smallest p first. */
  tests: Test[];
  groups: StudyDesignFragment['groups'];
  keys: ReadonlyMap<Test, string>;
}

const isSignificant = ({ pValue }: Test): boolean => pValue.adjusted! < 0.05;

/** The fold change of two groups, or how far the medians of more lie apart. */
export function change({ log2FoldChange, medians }: Test): number {
  if (log2FoldChange !== null) return log2FoldChange;
  const [low, high] = extent(medians.filter((median) => median !== null));
  return high - low;
}

export const changeName = (groups: unknown[]): string =>
  groups.length === 2 ? 'log₂ fold change' : 'Range of the medians';

function drawTests(
  { tests, groups, keys }: Tests,
  sheet: Sheet,
  layout: Pick<Scatter<Test>, 'place' | 'x' | 'y' | 'guides'>,
): Drawing {
  const { up, down, faint } = sheet.palette;
  const colour = (test: Test): string => (!isSignificant(test) ? faint : change(test) > 0 ? up : down);
  const panel = scatterPanel(tests, sheet, {
    ...layout,
    colour,
    name: (test) => isSignificant(test) && rowName(test.row),
    tip: (test) => ({
      key: keys.get(test),
      lines: [
        rowName(test.row),
        `${changeName(groups)} ${formatNumber(change(test))}`,
        `q = ${formatP(test.pValue.adjusted!)}`,
      ],
    }),
  });
  const kinds =
    groups.length === 2
      ? { [up]: `Higher in ${groups[1].name}`, [down]: `Lower in ${groups[1].name}`, [faint]: 'q ≥ 0.05' }
      : { [up]: 'q < 0.05', [faint]: 'q ≥ 0.05' };
  const swatches = Object.entries(kinds).map(([shade, label]) => ({
    colour: shade,
    label: `${label} (${formatNumber(tests.filter((test) => colour(test) === shade).length)})`,
  }));
  return { panels: [panel], legends: [{ swatches }] };
}

function changeAxis({ tests, groups }: Tests): Scatter<Test>['x'] {
  if (groups.length > 2) return { label: 'Range of the group medians (log₂)' };
  const most = reach(tests.map(change));
  return { label: `log₂ fold change, ${groups[1].name} over ${groups[0].name}`, domain: [-most, most] };
}

export function drawVolcano(data: Tests, sheet: Sheet): Drawing {
  const last = data.tests.findLast(isSignificant);
  return drawTests(data, sheet, {
    place: (test) => [change(test), -test.pValue.log10P],
    guides: last && Plot.ruleY([-last.pValue.log10P], guideLine(sheet)),
    x: changeAxis(data),
    y: { label: '−log₁₀ p', zero: true },
  });
}

export function drawChangeByMean(data: Tests, sheet: Sheet): Drawing {
  return drawTests(data, sheet, {
    place: (test) => [test.mean, change(test)],
    guides: Plot.ruleY([0], guideLine(sheet)),
    x: { label: 'Mean expression (log₂)' },
    y: changeAxis(data),
  });
}
