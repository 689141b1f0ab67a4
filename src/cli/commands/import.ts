import { type Command, Option } from 'commander';
import { requireInput } from '../../base/requireInput.js';
import { asEnum, asList, asNumber } from '../../terminal/argumentTypes.js';
import { print, printJson } from '../../terminal/output.js';
import { connect } from '../connect.js';
import { type FileImport, importFiles } from '../importFiles.js';
import type { StoreOptions } from '../storeLocation.js';
import { addStudiesCommand } from './importStudies.js';
import { previewFiles } from './previewFiles.js';
import { addResolveCommand } from './resolve.js';
import { storeCommand } from './storeCommand.js';

interface ImportOptions extends StoreOptions {
  json?: boolean;
  genes?: string;
  samples?: string;
  probes?: string;
  values?: string;
  name?: string;
  preview?: boolean;
  annotations?: string;
}

const ENCODED_FILES = [
  '--encoded-files <list>',
  'the names of the files that have that encoding, if not all',
  asList,
] as const;

async function runImport(
  kind: FileImport['kind'],
  mainPaths: FileImport['paths'],
  given: ImportOptions,
): Promise<void> {
  const { dataDir, json, genes, samples, probes, values, preview, annotations, name = '', ...options } = given;
  requireInput(name || preview, 'Give the name to store it under with --name.');
  requireInput(preview || !annotations, '--annotations goes with --preview; a dataset is tied to no annotation set.');
  const { client } = await connect({ dataDir });
  const paths = { ...mainPaths, genes, samples, probes };
  const request = { kind, paths, options: { ...options, name, values: values && asEnum(values) } };
  if (preview) return previewFiles(client, request, { annotations, json });
  const report = await importFiles(client, request);
  if (json) printJson(report);
  else print(report.summary, ...report.notes.map((note) => `- ${note}`));
}

export function addImportCommands(program: Command): void {
  const parent = program.command('import').description('import files, gzipped or not; all or nothing');
  const importCommand = (usage: string, description: string): Command =>
    storeCommand(parent, usage, description)
      .option('--name <name>', 'the name to store it under (required)')
      .option('--encoding <name>', 'that of the text, if it is not UTF-8: windows-1252, utf-16 …')
      .option('--json', 'print the report as JSON');

  importCommand('ontology <file>', 'a GO release in OBO format').action((file: string, options: ImportOptions) =>
    runImport('Ontology', { file }, options),
  );

  importCommand('annotations <file>', 'GAF, gene2go, or a table of genes and GO terms')
    .requiredOption('--ontology <name>', 'the GO release to pin')
    .option('--genes <file>', "NCBI's gene_info, for symbols, synonyms and Ensembl identifiers")
    .option('--taxon <id>', 'the organism to keep, such as 9606', asNumber)
    .option(...ENCODED_FILES)
    .action((file: string, options: ImportOptions) => runImport('Annotations', { file }, options));

  importCommand('collection <file>', 'gene sets in GMT format').action((file: string, options: ImportOptions) =>
    runImport('Collection', { file }, options),
  );

  importCommand('results <file>', 'gene tests of DESeq2, edgeR, limma or Seurat').action(
    (file: string, options: ImportOptions) => runImport('Results', { file }, options),
  );

  importCommand(
    'orthologues <file>',
    "NCBI's gene_orthologs, the Alliance's or MGI's table, or two columns from BioMart",
  )
    .requiredOption('--genes <file>', "NCBI's gene_info of the organism whose data are to be carried over")
    .option('--taxon <id>', 'that organism, if the gene_info has several', asNumber)
    .action((file: string, options: ImportOptions) => runImport('Orthologues', { file }, options));

  addStudiesCommand(parent);

  importCommand('dataset <file...>', 'an expression matrix: its files or their folder, in any order')
    .option('--preview', 'show what would be stored, and store nothing')
    .option('--annotations <name>', 'with --preview, show how the rows resolve to its genes')
    .option('--study <name>', 'the study to put it in, created if need be')
    .option('--description <text>', 'free text')
    .option('--samples <file>', 'a sample sheet, CLS file or GEO series matrix')
    .option('--probes <file>', 'a probe map')
    .option('--probe-column <name>', 'the column of genes in the probe map, or else in the matrix')
    .option('--table <name>', 'the worksheet, h5ad layer, STAR column or measure to read')
    .option('--label-column <name>', 'the column of row labels, by heading or number')
    .option(
      '--sample-columns <list>',
      "the columns that are samples, by heading, number or a pattern such as '*_count'",
      asList,
    )
    .option('--set-aside <list>', 'columns that are no samples, named in the same way', asList)
    .option(...ENCODED_FILES)
    .addOption(new Option('--values <kind>', 'the kind of values').choices(['counts', 'linear', 'log']))
    .option('--missing <code>', 'a further code for missing values, such as 999')
    .option('--subject <attribute>', 'the attribute that tells which samples come from one subject')
    .option('--samples-in-rows', 'the table has a row per sample')
    .action((files: string[], options: ImportOptions) => runImport('Dataset', { files }, options));

  addResolveCommand(program);
}
