import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

/** Jest's global setup for the reference suite: one server, with the annotations that take long to import. */
export default async function startReferenceServer() {
  const root = process.env.ONTOMICS_REFERENCE_DATA;
  if (!root) throw new Error('Set ONTOMICS_REFERENCE_DATA to the folder that holds data/ and reference/.');
  const folder = (process.env.ONTOMICS_TEST_FOLDER = mkdtempSync(join(tmpdir(), 'ontomics-test-')));
  const env = { ...process.env, DATABASE_URL: '' };
  const server = spawn(process.execPath, ['dist/cli/main.js', 'serve', '--port', '0', '--data-dir', folder], {
    env,
    stdio: ['ignore', 'pipe', 2],
  });
  const ended = once(server, 'close');
  const stop = async () => {
    server.kill();
    await ended;
    rmSync(folder, { recursive: true, force: true });
  };
  globalThis.stopTestStore = stop;
  try {
    const [banner] = await Promise.race([once(server.stdout, 'data'), ended]);
    env.ONTOMICS_URL = process.env.ONTOMICS_TEST_SERVER = /http:[^/]*\/\/[^/]+/.exec(banner)[0];
    const load = (...args) =>
      execFileSync(process.execPath, ['dist/cli/main.js', 'import', ...args], { env, stdio: 'pipe' });
    const data = (path) => join(root, 'data', path);
    // The reference tables leave out every Ensembl identifier that two genes share, as Ontomics does without gene types.
    const genes = join(folder, 'gene_info');
    const geneInfo = gunzipSync(readFileSync(data('packaged/human/gene_info.gz')));
    writeFileSync(genes, String(geneInfo).replaceAll('\tprotein-coding\t', '\t-\t'));
    load('ontology', data('packaged/human/go-2022-07-01.obo.gz'), '--name', 'go-2022');
    load(
      'annotations',
      data('packaged/human/gene2go.gz'),
      '--name',
      'human',
      '--ontology',
      'go-2022',
      '--genes',
      genes,
    );
    load('ontology', data('external/yeast/go-2012-01-04.obo.gz'), '--name', 'go-2012');
    load('annotations', data('external/yeast/sgd-2011-12-24.gaf.gz'), '--name', 'yeast', '--ontology', 'go-2012');
  } catch (error) {
    await stop();
    throw error;
  }
}
