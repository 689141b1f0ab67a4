import { basename } from 'node:path';
import { OntomicsError } from '../../base/OntomicsError.js';
import { requireInput } from '../../base/requireInput.js';
import { asEnum } from '../../terminal/argumentTypes.js';
import type { Downloader } from './Downloader.js';
import type { Fetcher, Wanted } from './Fetcher.js';
import {
  downloadCounts,
  downloadProbeMap,
  listSeriesFiles,
  pageOf,
  peekInto,
  platformTitle,
  type SeriesFile,
} from './geo.js';

export interface SeriesOptions {
  name?: string;
  platform?: string;
  probes: boolean;
  probeColumn?: string;
  study?: string;
  subject?: string;
  values?: string;
}

async function chooseFile(downloader: Downloader, series: string, wanted?: string): Promise<SeriesFile> {
  const files = await listSeriesFiles(downloader, series);
  const chosen = files.find(({ platform }) => platform === undefined || platform === wanted);
  if (chosen) return chosen;
  const choices: string[] = [];
  for (const { platform } of files) {
    choices.push(`  --platform ${platform}  ${(await platformTitle(downloader, platform!)) ?? ''}`.trimEnd());
  }
  const problem = wanted ? `has no samples on ${wanted}` : 'was measured on several platforms, and a dataset has one';
  throw new OntomicsError('BAD_USER_INPUT', [`${series} ${problem}. Choose:`, ...choices].join('\n'));
}

/** A series of sequencing has no values in its matrix, which then serves as the sample sheet of NCBI's counts. */
async function countsImport(
  downloader: Downloader,
  series: string,
  sheet: string,
): Promise<{ paths: { files: string[]; samples: string }; notes: string[] }> {
  const counts = await downloadCounts(downloader, series);
  if (counts === null) {
    throw new OntomicsError(
      'NOT_FOUND',
      `${series} has no values in its series matrix, and NCBI has computed no counts for it. Download its supplementary ` +
        `files from ${pageOf(series)} and give them to \`ontomics import dataset\`, with ${basename(sheet)} as --samples.`,
    );
  }
  const note = `The series has no values of its own; these are the counts that NCBI made from its reads (${basename(counts)}).`;
  return { paths: { files: [counts], samples: sheet }, notes: [note] };
}

/** A GEO series as a dataset, with its samples' characteristics and its platform's probe map. */
export async function fetchSeries(fetcher: Fetcher, series: string, options: SeriesOptions): Promise<void> {
  const { downloader } = fetcher;
  const { study = series, subject, probeColumn } = options;
  const file = await chooseFile(downloader, series, options.platform);
  const dataset: Wanted = { kind: 'Dataset', name: options.name ?? file.stem, proof: options.name && file.name };
  if (!(await fetcher.lacks(dataset))) return;

  const matrix = await downloader.requiredFile(file.url, file.name, `GEO lacks the matrix of ${series}`);
  const { platform, hasRows } = await peekInto(matrix);
  requireInput(
    !options.platform || options.platform === platform,
    `${series} has no samples on ${options.platform}. Its platform is ${platform}.`,
  );
  if (!hasRows) {
    const counts = await countsImport(downloader, series, matrix);
    return fetcher.import(dataset, { ...counts, options: { study, subject, values: 'COUNTS' } });
  }

  const probes = (options.probes && platform && (await downloadProbeMap(downloader, platform))) || undefined;
  await fetcher
    .import(dataset, {
      paths: { files: [matrix], probes },
      options: { study, subject, probeColumn, values: options.values && asEnum(options.values) },
      notes: options.probes && !probes ? ['GEO has no table for its platform, so the rows have no probe map.'] : [],
    })
    .catch((error: unknown) => {
      if (probes && error instanceof OntomicsError && error.message.includes(basename(probes))) {
        error.message += ' --probe-column names the column of genes, and --no-probes leaves the map out.';
      }
      throw error;
    });
}
