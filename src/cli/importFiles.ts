import { basename } from 'node:path';
import pMap from 'p-map';
import type { ImportReport } from '../generated/graphql.js';
import { requireReadableFile } from '../terminal/requireReadableFile.js';
import { awaitEnd } from './awaitEnd.js';
import { cleanup } from './Cleanup.js';
import type { Client } from './Client.js';
import { type DataFile, listDataFiles } from './listDataFiles.js';

export interface FileImport {
  kind: 'Ontology' | 'Annotations' | 'Collection' | 'Results' | 'Orthologues' | 'Dataset';
  /** The fields of the mutation's input that take uploads, with paths in their place. A list may name folders. */
  paths: Record<string, string | string[] | undefined>;
  /** Its other fields. */
  options: object;
}

const UPLOADS_AT_ONCE = 4;
export const REPORT_FIELDS = 'report { summary notes counts { name value } files { name digest } }';

/** Uploads files, imports them, and returns once the data can be queried. An interrupted command cancels the import. */
export async function importFiles(client: Client, request: FileImport): Promise<ImportReport> {
  const asked = { mutation: `import${request.kind}`, fields: REPORT_FIELDS };
  return (await sendFiles<{ report: ImportReport }>(client, request, asked)).report;
}

/** Uploads files for a mutation that queues an import, and returns these fields of it once it has succeeded. */
export async function sendFiles<Outcome>(
  client: Client,
  { kind, paths, options }: FileImport,
  { mutation, fields }: { mutation: string; fields: string },
): Promise<Outcome> {
  const files = new Map<string, DataFile[]>();
  for (const [field, path] of Object.entries(paths)) {
    if (path === undefined) continue;
    files.set(field, Array.isArray(path) ? await listDataFiles(path) : [{ path, name: basename(path) }]);
  }
  for (const { path } of [...files.values()].flat()) await requireReadableFile(path);

  const uploads: string[] = [];
  let importId: string | undefined;
  const tidyUp = async (): Promise<void> => {
    if (importId) await client.send('mutation ($id: ID!) { cancelImport(id: $id) { id } }', { id: importId });
    importId = undefined;
    const remove = (id: string): Promise<unknown> =>
      client.send('mutation ($id: ID!) { deleteUpload(id: $id) }', { id });
    await pMap(uploads.splice(0), remove, { concurrency: UPLOADS_AT_ONCE });
  };
  cleanup.add(tidyUp);
  const upload = async ({ path, name }: DataFile): Promise<string> => {
    const id = await client.upload(path, name);
    uploads.push(id);
    return id;
  };

  const input: Record<string, unknown> = { ...options };
  for (const [field, list] of files) {
    if (list.length > 10) console.error(`Sending ${list.length.toLocaleString('en-US')} files.`);
    const ids = await pMap(list, upload, { concurrency: UPLOADS_AT_ONCE });
    input[field] = Array.isArray(paths[field]) ? ids : ids[0];
  }
  const start = `mutation ($input: ${kind}ImportInput!) { started: ${mutation}(input: $input) { id } }`;
  const { started } = await client.request<{ started: { id: string } }>(start, { input });
  importId = started.id;
  await awaitEnd(client, 'import', started.id);
  const answer = await client.request<{ import: Outcome }>(
    `query ($id: ID!) { import(id: $id) { ${fields} } }`,
    started,
  );
  await tidyUp();
  return answer.import;
}
