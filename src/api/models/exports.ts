import type { Download } from '../../analyses/downloads/Download.js';

/** With the public id of what it belongs to. */
export type DownloadModel = Download & { owner: string };
