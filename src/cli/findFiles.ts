// The files that the server offers for a run, a gene set or something imported.
import { OntomicsError } from '../base/OntomicsError.js';
import { requireInput } from '../base/requireInput.js';
import { quote, unknownName } from '../base/wording.js';
import type { Download } from '../generated/graphql.js';
import { awaitEnd } from './awaitEnd.js';
import type { Client } from './Client.js';

type Owner = { id: string; name: string; downloads: Download[] };

export const FIGURE_FORMATS = ['svg', 'png'];
const FILE = '{ name title formats url }';
const DOWNLOADS = `downloads ${FILE}`;

/** Of anything by its id, or of what has a name by that. An unfinished run is waited for. */
async function findDownloads(client: Client, source: string): Promise<Download[]> {
  const found = await client.request<{
    run: (Owner & { status: string }) | null;
    geneSet: Owner | null;
    datasets: Owner[];
    collections: Owner[];
    annotationSets: Owner[];
  }>(
    `query ($id: ID!) {
      run(id: $id) { status ${DOWNLOADS} } geneSet(id: $id) { ${DOWNLOADS} }
      datasets { id name ${DOWNLOADS} } collections { id name ${DOWNLOADS} } annotationSets { id name ${DOWNLOADS} } }`,
    { id: source },
  );
  if (found.run && found.run.status !== 'SUCCEEDED') {
    await awaitEnd(client, 'run', source);
    return findDownloads(client, source);
  }
  const byId = found.run ?? found.geneSet;
  if (byId) return byId.downloads;
  const named = [...found.datasets, ...found.collections, ...found.annotationSets];
  const owners = named.filter(({ id, name }) => source === id || source === name);
  const ids = owners.map(({ id }) => id).join(' or ');
  requireInput(owners.length < 2, `Several things are named "${source}". Give the id of one: ${ids}.`);
  if (owners.length === 1) return owners[0].downloads;
  if (/^[a-z]+(_\d+)+$/.test(source)) {
    throw new OntomicsError(
      'NOT_FOUND',
      `There is no run or gene set "${source}". \`ontomics list runs\` shows the runs.`,
    );
  }
  const names = named.map(({ name }) => name);
  throw unknownName('dataset, collection or annotation set', source, names, 'NOT_FOUND');
}

/** Only a run has any. */
async function findFigures(client: Client, id: string, chosen: string[]): Promise<Download[]> {
  const pairs = chosen.map((choice) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(choice) ?? [];
    requireInput(name, `--choose takes NAME=VALUE, such as term=GO:0006955, and not ${quote(choice)}.`);
    return [name, value] as [string, string];
  });
  const { run } = await client.request<{ run: { figures: Download[] } | null }>(
    `query ($id: ID!, $choices: String!) { run(id: $id) { figures(choices: $choices) ${FILE} } }`,
    { id, choices: String(new URLSearchParams(pairs)) },
  );
  return run?.figures ?? [];
}

/** Listing figures takes a while, so they are among the files only where one may be meant. */
export async function findFiles(
  client: Client,
  source: string,
  name: string | undefined,
  { format, list, choose = [] }: { format?: string; list?: boolean; choose?: string[] },
): Promise<Download[]> {
  const downloads = await findDownloads(client, source);
  if (FIGURE_FORMATS.includes(format ?? '') || (choose.length > 0 && !format)) {
    const figures = await findFigures(client, source, choose);
    requireInput(figures.length > 0, `${quote(source)} has no figures.`);
    return figures;
  }
  requireInput(choose.length === 0, `--choose is for figures, which come as ${FIGURE_FORMATS.join(' or ')}.`);
  const isUnknown = name !== undefined && !downloads.some((offered) => offered.name === name);
  return list || isUnknown ? [...downloads, ...(await findFigures(client, source, []))] : downloads;
}
