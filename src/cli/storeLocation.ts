import { resolve } from 'node:path';
import { Option } from 'commander';
import envPaths from 'env-paths';
import { readSettings } from '../base/settings.js';

export interface StoreOptions {
  dataDir?: string;
}

export type StoreLocation = { description: string } & ({ databaseUrl: string } | { dataFolder: string });

export function dataDirOption(): Option {
  return new Option('--data-dir <dir>', "the local store's folder (default: in your user data directory)");
}

export function storeLocation({ dataDir }: StoreOptions): StoreLocation {
  const { databaseUrl } = readSettings();
  if (databaseUrl) {
    // The address may hold a password, before the host or among the parameters.
    const shown = databaseUrl
      .replace(/[?&]password=.*/s, '')
      .replace(/\/\/.*@/s, '//')
      .replace(/\?.*/s, '');
    return { databaseUrl, description: `the database in DATABASE_URL (${shown})` };
  }
  const dataFolder = resolve(dataDir ?? envPaths('ontomics', { suffix: '' }).data);
  return { dataFolder, description: `the local store in ${dataFolder}` };
}
