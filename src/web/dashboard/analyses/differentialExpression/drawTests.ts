import * as Plot from '@observablehq/plot';
import { reach } from '../../figures/extent.js';
import { guideLine, type Scatter, scatterPanel } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import { fitText } from '../../figures/svg.js';
import type { TestedGeneFragment as Test } from '../../generated/operations.js';
import { formatNumber, formatP, rowName } from '../../wording.js';
import type { Change, Measure } from './useMeasure.js';

interface Tests {
  /** Smallest p first. */
  tests: Test[];
  measure: Measure;
  keys: ReadonlyMap<Test, string>;
}

/** Sets have long names, so fewer fit. */
const NAMED_SETS = 6;

const isSignificant = ({ pValue }: Test): boolean => pValue.adjusted! < 0.05;

function drawTests(
  { tests, measure: { change, noun }, keys }: Tests,
  sheet: Sheet,
  layout: Pick<Scatter<Test>, 'place' | 'x' | 'y' | 'guides'>,
): Drawing {
  const { up, down, faint } = sheet.palette;
  const colour = (test: Test): string => (!isSignificant(test) ? faint : change && change.of(test) < 0 ? down : up);
  const panel = scatterPanel(tests, sheet, {
    ...layout,
    colour,
    name: (test) => isSignificant(test) && rowName(test.row),
    labels: noun === 'set' ? NAMED_SETS : undefined,
    tip: (test) => ({
      key: keys.get(test),
      lines: [
        rowName(test.row),
        ...(change ? [`${change.name} ${formatNumber(change.of(test))}`] : []),
        `q = ${formatP(test.pValue.adjusted!)}`,
      ],
    }),
  });
  const kinds = change?.signed
    ? {
        [up]: `${change.signed.up} ${change.signed.where}`.trim(),
        [down]: `${change.signed.down} ${change.signed.where}`.trim(),
        [faint]: 'q ≥ 0.05',
      }
    : { [up]: 'q < 0.05', [faint]: 'q ≥ 0.05' };
  const swatches = Object.entries(kinds).map(([shade, label]) => ({
    colour: shade,
    label: `${label} (${formatNumber(tests.filter((test) => colour(test) === shade).length)})`,
  }));
  return { panels: [panel], legends: [{ swatches }] };
}

function changeAxis(tests: Test[], { name, of, signed }: Change, room: number): Scatter<Test>['x'] {
  if (!signed) return { label: name };
  const most = reach(tests.map(of));
  return { label: fitText(`${name}, ${signed.effect}`, room), domain: [-most, most] };
}

/** Without a size of change, the evidence is set against the mean. */
export function drawVolcano(data: Tests, sheet: Sheet): Drawing {
  const { change, mean } = data.measure;
  const last = data.tests.findLast(isSignificant);
  return drawTests(data, sheet, {
    place: (test) => [change ? change.of(test) : test.mean, -test.pValue.log10P],
    guides: last && Plot.ruleY([-last.pValue.log10P], guideLine(sheet)),
    x: change ? changeAxis(data.tests, change, sheet.width - 80) : { label: mean },
    y: { label: '−log₁₀ p', zero: true },
  });
}

export function drawChangeByMean(data: Tests, sheet: Sheet): Drawing {
  const change = data.measure.change!;
  return drawTests(data, sheet, {
    place: (test) => [test.mean, change.of(test)],
    guides: Plot.ruleY([0], guideLine(sheet)),
    x: { label: data.measure.mean },
    y: { ...changeAxis(data.tests, change, 0), label: change.name },
  });
}
