import { OntomicsError } from '../../base/OntomicsError.js';
import type { ImportReport } from '../../generated/graphql.js';
import type { Client } from '../Client.js';
import { type FileImport, importFiles } from '../importFiles.js';
import type { Downloader } from './Downloader.js';

type Kind = Exclude<FileImport['kind'], 'Collection' | 'Results'>;

const KINDS: Record<Kind, { list: string; called: string }> = {
  Ontology: { list: 'ontologies', called: 'ontology' },
  Annotations: { list: 'annotationSets', called: 'annotation set' },
  Orthologues: { list: 'orthologues', called: 'table of orthologues' },
  Dataset: { list: 'datasets', called: 'dataset' },
};

/** What the store is to hold. */
export interface Wanted {
  kind: Kind;
  name: string;
  /** If the user chose the name, the file that shows that what has it is the same thing. */
  proof?: string;
}

/** What became of one. */
export interface Fetched extends Pick<ImportReport, 'summary' | 'notes'> {
  kind: string;
  name: string;
  imported: boolean;
}

/** What all fetches share: the way out to public files, and the way into the store. */
export class Fetcher {
  constructor(
    readonly downloader: Downloader,
    private readonly client: Client,
    private readonly onFetched: (fetched: Fetched) => void,
  ) {}

  /** Whether it has yet to be fetched. A second fetch downloads and changes nothing. */
  async lacks({ kind, name, proof }: Wanted): Promise<boolean> {
    const { list, called } = KINDS[kind];
    const query = `{ stored: ${list} { name report { files { name } } } }`;
    const { stored } = await this.client.request<{ stored: { name: string; report: ImportReport }[] }>(query);
    const found = stored.find((each) => each.name === name.trim());
    if (!found) return true;
    if (proof && !found.report.files.some((file) => file.name === proof)) {
      throw new OntomicsError('NAME_TAKEN', `Another ${called} is named "${name}". Choose another name, or delete it.`);
    }
    const summary = `The ${called} "${name}" is already in the store.`;
    this.onFetched({ kind: called, name, imported: false, summary, notes: [] });
    return false;
  }

  async import(
    { kind, name }: Wanted,
    { paths, options = {}, notes = [] }: { paths: FileImport['paths']; options?: object; notes?: string[] },
  ): Promise<void> {
    const report = await importFiles(this.client, { kind, paths, options: { ...options, name } });
    const { summary } = report;
    this.onFetched({ kind: KINDS[kind].called, name, imported: true, summary, notes: [...notes, ...report.notes] });
  }
}
