import * as Plot from '@observablehq/plot';
import { extent } from '../../figures/extent.js';
import { namedRows } from '../../figures/namedAxes.js';
import { ASPECTS, ramp } from '../../figures/palette.js';
import { guideLine } from '../../figures/scatterPanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import type { TestedTermFragment } from '../../generated/operations.js';
import { formatNumber, inWords } from '../../wording.js';
import { describeTest, foldEnrichment, type SetTest } from './termColumns.js';

interface DotGroup {
  title: string;
  dots: (SetTest & { name: string; key?: string })[];
}

const LARGEST_RADIUS = 8.5;

export function dotsByAspect(tests: TestedTermFragment[]): DotGroup[] {
  return ASPECTS.map((aspect) => ({
    title: inWords(aspect),
    dots: tests
      .filter(({ term }) => term.aspect === aspect)
      .map((test) => ({ ...test, name: test.term.name, key: test.term.accession })),
  }));
}

export function drawDotPlot({ groups }: { groups: DotGroup[] }, sheet: Sheet): Drawing {
  const { sequential, soft, rule } = sheet.palette;
  const all = groups.flatMap(({ dots }) => dots);
  const strength = ({ fisher }: SetTest): number => -fisher.log10P;
  const strengths = extent(all.map(strength));
  const colour = ramp(sequential, strengths);
  const [fewest, most] = extent(all.map(({ selectedCount }) => selectedCount));
  const radius = (count: number): number => Math.max(2.5, LARGEST_RADIUS * Math.sqrt(count / Math.max(1, most)));
  const room = sheet.width * 0.56;
  const { marginLeft } = namedRows(
    all.map(({ name }) => name),
    room,
  );
  const place = { x: foldEnrichment, y: (_: unknown, row: number) => row };

  const panels = groups
    .filter(({ dots }) => dots.length > 0)
    .map(({ title, dots }, index, shown) => {
      const isLast = index === shown.length - 1;
      const marginBottom = isLast ? 42 : 2;
      return sheet.plot({
        title,
        height: 20 * dots.length + marginBottom,
        marginTop: 0,
        marginBottom,
        marginLeft,
        x: {
          domain: [0, 1.08 * extent([1, ...all.map(foldEnrichment)])[1]],
          ticks: 5,
          ...(isLast ? { label: 'Fold enrichment' } : { axis: null }),
        },
        y: namedRows(
          dots.map(({ name }) => name),
          room,
        ).y,
        r: { type: 'identity' },
        marks: [
          Plot.gridY({ stroke: rule, strokeOpacity: 1 }),
          sheet.axisLines(),
          Plot.ruleX([1], guideLine(sheet)),
          Plot.dot(dots, {
            ...place,
            r: ({ selectedCount }: SetTest) => radius(selectedCount),
            fill: (dot: SetTest) => colour(strength(dot)),
            stroke: soft,
            strokeWidth: 0.5,
          }),
          sheet.tips(dots, {
            ...place,
            spans: 'row',
            tip: (dot) => ({ key: dot.key, lines: [dot.name, ...describeTest(dot)] }),
          }),
        ],
      });
    });
  const sizes = [...new Set([fewest, Math.round((Math.sqrt(fewest) + Math.sqrt(most)) ** 2 / 4), most])];
  return {
    panels,
    legends: [
      { title: '−log₁₀ p', stops: sequential, domain: strengths },
      {
        title: 'Selected genes',
        swatches: sizes.map((size) => ({
          label: formatNumber(size),
          colour: soft,
          shape: 'ring',
          radius: radius(size),
        })),
      },
    ],
  };
}
