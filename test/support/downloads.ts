import { parse } from 'csv-parse/sync';

const WORDS = { NA: null, TRUE: true, FALSE: false };
const typed = (text) => (Object.hasOwn(WORDS, text) ? WORDS[text] : /^-?\d[\d.e+-]*$/.test(text) ? Number(text) : text);

/** A downloaded table's rows by heading, as csv-parse reads them, which refuses ragged rows and stray quotes. */
export const readTable = (text, delimiter = '\t') =>
  parse(text, { delimiter, columns: true, cast: (cell, { header }) => (header ? cell : typed(cell)) });

/** The id of a run, once it has succeeded. */
export async function runOf(client, analysis, input) {
  await client.result(analysis, input, 'id');
  return (await client.ask(analysis, input)).id;
}

/** Reads downloads. An owner is an id, or a key of `ids`. An error is thrown as "STATUS message". */
export function downloadsFrom(client, ids) {
  async function textAt(url) {
    const response = await fetch(client.url + url);
    if (!response.ok) throw new Error(`${response.status} ${(await response.json()).errors[0].message}`);
    return response.text();
  }
  const fileOf = (owner, name) => textAt(`/exports/${ids[owner] ?? owner}/${name}`);
  return {
    textAt,
    fileOf,
    tableOf: async (owner, name) => readTable(await fileOf(owner, `${name}.tsv`)),
    linesOf: async (owner, name) =>
      (await fileOf(owner, name)).split('\n').flatMap((line) => (line ? [line.split('\t')] : [])),
  };
}
