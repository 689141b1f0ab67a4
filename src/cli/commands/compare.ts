import { type Command, InvalidArgumentError } from 'commander';
import { asJson, asList, asNumber } from '../argumentTypes.js';
import * as views from './comparisonViews.js';
import { ANNOTATIONS_OPTION, enrichmentOptions, matrixOptions, SOURCE_OPTIONS } from './inputOptions.js';
import { addLookUpCommands } from './lookUp.js';
import { addAnalysisCommand, type AnalysisCommand } from './run.js';

function asContrast(text: string): unknown {
  if (/^[{@]/.test(text)) return asJson(text);
  const [, dataset, attribute, levels] = /^([^:]+):([^=]+)(?:=(.+))?$/.exec(text) ?? [];
  if (!dataset) throw new InvalidArgumentError('It must have the form DATASET:ATTRIBUTE=REFERENCE,OTHER.');
  return { matrix: { dataset }, attribute, levels: levels && asList(levels) };
}

const ANALYSES: AnalysisCommand[] = [
  {
    field: 'comparison',
    description: 'compare contrasts across studies, and see what replicates',
    options: [
      [
        'contrasts',
        '--contrast <dataset:attribute=levels>',
        'once for each study, the reference level first; or a GroupsInput as JSON or @FILE',
        (text: string, earlier: unknown[] = []) => [...earlier, asContrast(text)],
      ],
      ANNOTATIONS_OPTION,
      ...enrichmentOptions('enrichment'),
    ],
    view: views.comparisonView,
  },
  {
    field: 'replication',
    description: 'take biclusters or subclasses to another dataset',
    options: [
      ['from', '--from <id>', 'a bicluster, a subclass, or a run for all of its own'],
      ...matrixOptions('matrix'),
      ANNOTATIONS_OPTION,
      ['randomSets', '--random-sets <count>', 'to compare each set with', asNumber],
      ['seed', '--seed <number>', 'for the random sets', asNumber],
    ],
    view: views.replicationView,
  },
  {
    field: 'matching',
    description: 'match the biclusters or subclasses of two runs',
    options: [
      ['first', '--first <id>', 'a run, or one of its sets'],
      ['second', '--second <id>', 'another run'],
      ANNOTATIONS_OPTION,
    ],
    view: views.matchingView,
  },
  {
    field: 'releaseComparison',
    description: 'make an enrichment under two annotation sets, and see why terms moved',
    options: [
      ['before', '--before <name>', 'the older annotation set'],
      ['after', '--after <name>', 'the newer one'],
      ...SOURCE_OPTIONS,
      ...enrichmentOptions('settings'),
    ],
    view: views.releaseComparisonView,
  },
];

export function addCompareCommands(program: Command): void {
  const run = program.commands.find((command) => command.name() === 'run')!;
  for (const analysis of ANALYSES) addAnalysisCommand(run, analysis);
  addLookUpCommands(program);
}
