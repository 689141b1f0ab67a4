import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { basename, join } from 'node:path';
import { Argument, InvalidArgumentError, program } from 'commander';

const casesFolder = new URL('cases/', import.meta.url);
const known = (await readdir(casesFolder)).filter((file) => file.endsWith('.js')).map((file) => basename(file, '.js'));

program
  .name('npm run bench --')
  .description('Runs Ontomics and its peers in turn on the same input, and checks that their answers agree.')
  .addArgument(new Argument('[case...]', 'the cases to run; all if none is named').choices(known))
  .option('--scale <share>', 'share of the full size; the required ratios apply at 1', parseScale, 1)
  .parse();
const { scale } = program.opts();

const rows = [];
for (const file of program.args.length > 0 ? program.args : known) rows.push(...(await runCase(file)));
if (rows.length > 0) printTable(rows);
console.log(
  `\nScale ${scale}; ${cpus()[0].model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB; ` +
    `Node ${process.versions.node} on ${process.platform} ${process.arch}`,
);

function parseScale(text) {
  const share = Number(text);
  if (!(share > 0 && share <= 1)) throw new InvalidArgumentError('Give a number above 0 and at most 1.');
  return share;
}

async function runCase(file) {
  const folder = await mkdtemp(join(tmpdir(), 'ontomics-bench-'));
  try {
    const { default: benchmark } = await import(new URL(`${file}.js`, casesFolder));
    console.error(`Running ${benchmark.name}`);
    return (await benchmark.run({ scale, folder })).map((comparison) => judge(benchmark.name, comparison));
  } catch (error) {
    console.error(`${file} failed: ${error.message}`);
    process.exitCode = 1;
    return [];
  } finally {
    await rm(folder, { recursive: true });
  }
}

function judge(name, { peer, ontomics, other, must, agreement }) {
  const ratio = other.seconds / ontomics.seconds;
  const missed = scale === 1 && must != null && ratio < must;
  if (missed) process.exitCode = 1;
  return {
    Work: name,
    Peer: peer,
    'Ontomics, s': threeDigits(ontomics.seconds),
    'Peer, s': threeDigits(other.seconds),
    Ratio: `${threeDigits(ratio)}×`,
    Required: must == null ? '' : `${must}×${missed ? ' MISSED' : ''}`,
    'Ontomics, MB': ontomics.peakMegabytes.toFixed(0),
    'Peer, MB': other.peakMegabytes.toFixed(0),
    Agreement: agreement,
  };
}

function threeDigits(value) {
  return String(Number(value.toPrecision(3)));
}

/** Markdown, so that it can go into the docs as it is. */
function printTable(records) {
  const headings = Object.keys(records[0]);
  const widths = headings.map((heading) => Math.max(heading.length, ...records.map((row) => row[heading].length)));
  const lines = [headings, widths.map((width) => '-'.repeat(width)), ...records.map(Object.values)];
  for (const cells of lines) console.log(`| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`);
}
