const COMPRESSION = /\.(gz|bz2|xz|zst|zip)$/i;
const FORMAT = /\.[a-z][a-z\d]{1,3}$/i;
const CONTENT = /(\.(counts?|expression|matrix|tpm|fpkm)|_series_matrix)$/i;

/** "study.v2" for "study.v2.counts.tsv.gz", and the folder's name for a file in one. */
export function nameAfter(fileName: string): string {
  const [first, ...inside] = fileName.split('/');
  return inside.length > 0 ? first : first.replace(COMPRESSION, '').replace(FORMAT, '').replace(CONTENT, '');
}
