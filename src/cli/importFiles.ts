import type { ImportReport } from '../generated/graphql.js';
import { awaitEnd } from './awaitEnd.js';
import { cleanup } from './Cleanup.js';
import { type Client, requireReadableFile } from './Client.js';

export interface FileImport {
  kind: 'Ontology' | 'Annotations' | 'Collection' | 'Dataset';
  /** The fields of the mutation's input that take uploads, with paths in their place. */
  paths: Record<string, string | string[] | undefined>;
  /** Its other fields. */
  options: object;
}

/** Uploads files, imports them, and returns once the data can be queried. An interrupted command cancels the import. */
export async function importFiles(client: Client, { kind, paths, options }: FileImport): Promise<ImportReport> {
  for (const path of Object.values(paths).flat()) if (path !== undefined) await requireReadableFile(path);
  const undo: [mutation: string, id: string][] = [];
  const tidyUp = async (): Promise<void> => {
    for (const [mutation, id] of undo.splice(0).reverse())
      await client.send(`mutation ($id: ID!) { ${mutation} }`, { id });
  };
  cleanup.add(tidyUp);
  const upload = async (path: string): Promise<string> => {
    const id = await client.upload(path);
    undo.push(['deleteUpload(id: $id)', id]);
    return id;
  };

  const input: Record<string, unknown> = { ...options };
  for (const [field, path] of Object.entries(paths)) {
    if (path !== undefined) input[field] = await (Array.isArray(path) ? Promise.all(path.map(upload)) : upload(path));
  }
  const mutation = `mutation ($input: ${kind}ImportInput!) { started: import${kind}(input: $input) { id } }`;
  const { started } = await client.request<{ started: { id: string } }>(mutation, { input });
  undo.push(['cancelImport(id: $id) { id }', started.id]);
  await awaitEnd(client, 'import', started.id);
  const query =
    'query ($id: ID!) { import(id: $id) { report { summary notes counts { name value } files { name digest } } } }';
  const answer = await client.request<{ import: { report: ImportReport } }>(query, started);
  await tidyUp();
  return answer.import.report;
}
