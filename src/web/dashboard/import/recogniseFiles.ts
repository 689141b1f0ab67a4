const HEAD_BYTES = 16_384;

const P_VALUE = /^(p[._ -]?val(ue)?|p)$/i;
const CHANGE_OR_ADJUSTED = /log2?_?(fc|fold)|adj|^fdr$/i;
/** Headings of NCBI, the Alliance, MGI and BioMart. */
const ORTHOLOGUES = /^(Other_tax_id|Gene2ID|DB Class Key|.+ gene (name|stable ID))$/i;

async function firstText(file: File): Promise<string> {
  if (!file.name.endsWith('.gz')) return file.slice(0, HEAD_BYTES).text();
  const reader = file.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const { value } = await reader.read();
  await reader.cancel();
  return new TextDecoder().decode(value);
}

/** The first lines' cells, since comments may come before the headings. The server says what is wrong with a damaged file. */
async function firstCells(file: File): Promise<string[]> {
  const lines = (await firstText(file).catch(() => '')).split(/\r?\n/);
  const headings = lines.slice(0, lines.findIndex((line) => !line.startsWith('#')) + 1);
  return headings.flatMap((line) => line.replaceAll('"', '').split(/[\t,;]/));
}

/** The import view that takes these files, with the table first; null for what may be expression. */
export async function recogniseFiles(files: File[]): Promise<{ view: string; files: File[] } | null> {
  if (files.length > 2) return null;
  const headings = await Promise.all(files.map(firstCells));
  const has = (cells: string[], pattern: RegExp): boolean => cells.some((cell) => pattern.test(cell));
  if (files.length === 1 && has(headings[0], P_VALUE) && has(headings[0], CHANGE_OR_ADJUSTED))
    return { view: 'results', files };
  // A matrix from BioMart may have such a heading too, but a table of pairs comes alone or with a gene_info.
  const table = headings.findIndex(
    (cells) => has(cells, ORTHOLOGUES) && (cells.length === 2 || !has(cells, / gene /i)),
  );
  return table < 0 ? null : { view: 'orthologues', files: [files[table], ...files.toSpliced(table, 1)] };
}
