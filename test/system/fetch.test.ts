import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { runCommand, scratchFolder } from '../support/commands.js';
import { cutShort, inTurn, PublicMirror, redirectTo } from '../support/PublicMirror.js';
import { gaf, moduleTerm, OBO, range, tsv } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const server = useServer();
const mirror = new PublicMirror();
beforeAll(() => mirror.start());
afterAll(() => mirror.stop());

/** No fetch may leave a file behind, whatever becomes of it. */
async function fetchFromMirror(line, env = {}) {
  mirror.requests = [];
  const TMPDIR = scratchFolder();
  const args = ['fetch', ...line.split(' '), '--mirror', mirror.url];
  const outcome = await runCommand(args, { env: { ONTOMICS_URL: server.url, no_proxy: '*', TMPDIR, ...env } });
  expect(readdirSync(TMPDIR)).toEqual([]);
  return outcome;
}
const failure = (...parts) => ({
  code: 1,
  stderr: expect.stringMatching(new RegExp(`Error: .*${parts.join('.*')}`, 's')),
});
const namesOf = async (list) => (await server.get(`{ ${list} { name } }`)).map(({ name }) => name);

// The addresses are spelt out as the services publish them, apart from the code that builds them.
describe('GO and an organism', () => {
  const DATE = 'https://current.geneontology.org/metadata/date.txt';
  const AUGUST = 'https://release.geneontology.org/2026-08-05';
  const GENES = 'https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO/Mammalia/Homo_sapiens.gene_info.gz';
  const GAF = gzipSync(gaf([{ db: 'UniProtKB', id: 'P04637', symbol: 'TP53', term: moduleTerm(1) }]));
  const GENE_INFO = tsv([[9606, 7157, 'TP53', '-', 'P53', 'Ensembl:ENSG00000141510', 17, '-', 'tumor protein', '-']]);

  beforeAll(() => {
    mirror.files.set(DATE, '2026-08-05\n');
    mirror.files.set(`${AUGUST}/ontology/go-basic.obo`, redirectTo('https://elsewhere.test/go.obo'));
    mirror.files.set('https://elsewhere.test/go.obo', OBO);
    mirror.files.set(GENES, gzipSync(GENE_INFO));
  });

  test('a missing file is named with its address, and nothing is stored', async () => {
    expect(await fetchFromMirror('human')).toMatchObject(failure('no annotations for human', 'HUMAN-uniprot.gaf.gz'));
    expect(await namesOf('ontologies')).toEqual([]);
  });

  test('a connection that is cut three times is an error, and nothing is stored', async () => {
    mirror.files.set(`${AUGUST}/annotations/gaf/HUMAN-uniprot.gaf.gz`, cutShort(GAF));
    expect(await fetchFromMirror('human')).toMatchObject(failure('HUMAN-uniprot.gaf.gz: the connection was cut'));
    expect(mirror.requests.filter((address) => address.endsWith('.gaf.gz'))).toHaveLength(3);
    expect(await namesOf('ontologies')).toEqual([]);
  });

  test('one command gets all three files, through a redirect, a cut and a busy server', async () => {
    mirror.files.set(`${AUGUST}/annotations/gaf/HUMAN-uniprot.gaf.gz`, inTurn(cutShort(GAF), GAF));
    mirror.files.set(
      DATE,
      inTurn((response) => response.writeHead(503).end(), '2026-08-05\n'),
    );
    expect(await fetchFromMirror('Human')).toMatchObject({ code: 0 });
    expect(await server.get('{ annotationSets { name taxon ontology { name } } }')).toEqual([
      { name: 'human-2026-08-05', taxon: 9606, ontology: { name: 'go-2026-08-05' } },
    ]);
    expect(
      await server.sql('SELECT accession, "crossReferences" FROM "Gene" JOIN "Annotation" ON "geneId" = id'),
    ).toEqual([{ accession: '7157', crossReferences: ['Ensembl:ENSG00000141510', 'UniProtKB:P04637'] }]);
  });

  test('orthologues come with the genes of their organism', async () => {
    const NCBI = 'https://ftp.ncbi.nlm.nih.gov/gene/DATA';
    const mouse = tsv([[10090, 22059, 'Trp53', '-', 'p53', '-', 11, '-', 'transformation related protein', '-']]);
    const heading = ['#tax_id', 'GeneID', 'relationship', 'Other_tax_id', 'Other_GeneID'];
    mirror.files.set(`${NCBI}/GENE_INFO/Mammalia/Mus_musculus.gene_info.gz`, gzipSync(mouse));
    mirror.files.set(`${NCBI}/gene_orthologs.gz`, gzipSync(tsv([heading, [9606, 7157, 'Ortholog', 10090, 22059]])));
    expect(await fetchFromMirror('mouse-orthologues')).toMatchObject({ code: 0 });
    expect(await server.get('{ orthologues { name taxon pairCount } }')).toEqual([
      { name: 'mouse', taxon: 10090, pairCount: 1 },
    ]);
  });

  test('a second time it asks only for the date, here through a proxy', async () => {
    const { code, stdout } = await fetchFromMirror('go human --json', { http_proxy: mirror.url, no_proxy: '' });
    expect([code, JSON.parse(stdout)]).toMatchObject([
      0,
      [
        { name: 'go-2026-08-05', imported: false },
        { name: 'human-2026-08-05', imported: false },
      ],
    ]);
    expect(new Set(mirror.requests)).toEqual(new Set([DATE]));
    expect(mirror.tunnelCount).toBeGreaterThan(0);
  });

  test('an earlier release has other file names, and a name of one’s own stands for one release', async () => {
    mirror.files.set('https://release.geneontology.org/2024-01-17/ontology/go-basic.obo', OBO);
    mirror.files.set('https://release.geneontology.org/2024-01-17/annotations/goa_human.gaf.gz', GAF);
    const kept = scratchFolder();
    expect(await fetchFromMirror(`human --release 2024-01-17 --name mine --keep ${kept}`)).toMatchObject({ code: 0 });
    expect(readdirSync(kept)).toEqual([
      'Homo_sapiens.gene_info.gz',
      'go-basic-2024-01-17.obo',
      'goa_human-2024-01-17.gaf.gz',
    ]);
    expect(await namesOf('ontologies')).toEqual(['go-2024-01-17', 'go-2026-08-05']);
    expect(await fetchFromMirror('human --name mine')).toMatchObject(failure('Another annotation set is named "mine"'));
  });

  test.each([
    ['go humn', 'Did you mean "human"'],
    ['GPL96', 'is no series'],
    ['human --platform GPL96', 'are for a GEO series'],
  ])('"%s" is refused before any request', async (line, message) => {
    expect(await fetchFromMirror(line)).toMatchObject(failure(message));
    expect(mirror.requests).toEqual([]);
  });
});

describe('a GEO series', () => {
  const SERIES = 'https://ftp.ncbi.nlm.nih.gov/geo/series';
  const SITE = 'https://www.ncbi.nlm.nih.gov/geo';
  const record = (platform, view) => `${SITE}/query/acc.cgi?acc=${platform}&targ=self&form=text&view=${view}`;
  const SAMPLES = ['GSM1', 'GSM2', 'GSM3', 'GSM4'];
  const VALUES = range(3, 1).map((probe) => [`"${probe}_at"`, ...SAMPLES.map((_, sample) => probe + sample / 8)]);

  function seriesMatrix(platform, rows) {
    const perSample = (key, values) => [key, ...values.map((value) => `"${value}"`)];
    return gzipSync(
      Buffer.from(
        tsv([
          ['!Series_title', '"A made-up series"'],
          ['!Series_summary', '"With 5 µg, in Latin-1"'],
          ['!Series_platform_id', '"GPL1"'],
          ['!Series_platform_id', `"${platform}"`],
          [],
          perSample('!Sample_title', ['a', 'b', 'c', 'd']),
          perSample('!Sample_geo_accession', SAMPLES),
          perSample('!Sample_characteristics_ch1', ['tissue: liver', 'tissue: liver', 'tissue: lung', 'tissue: lung']),
          perSample('!Sample_platform_id', Array(4).fill(platform)),
          ['!series_matrix_table_begin'],
          perSample('"ID_REF"', SAMPLES),
          ...rows,
          ['!series_matrix_table_end'],
        ]),
        'latin1',
      ),
    );
  }
  function publish(folder, matrices) {
    const names = Object.keys(matrices).map((stem) => `${stem}_series_matrix.txt.gz`);
    const links = names.map((name) => `<a href="${name}">${name}</a>  2020-01-01 00:00  1.2M`);
    mirror.files.set(`${SERIES}/${folder}/matrix/`, `<html><pre>${links.join('\n')}</pre></html>`);
    Object.values(matrices).forEach((file, index) =>
      mirror.files.set(`${SERIES}/${folder}/matrix/${names[index]}`, file),
    );
  }
  const platformTable = (head, rows) =>
    `${head}\n#ID = Probe\n!platform_table_begin\n${tsv(rows)}!platform_table_end\n`;

  async function stored(name) {
    const fields = 'valueKind study { name } attributes { name values } rows { nodes { label identifiers } }';
    const { rows, ...dataset } = await server.get(`{ dataset(name: "${name}") { ${fields} } }`);
    return { ...dataset, rows: rows.nodes.map(({ label, identifiers }) => [label, ...identifiers]) };
  }
  const BY_TISSUE = expect.arrayContaining([{ name: 'tissue', values: ['liver', 'liver', 'lung', 'lung'] }]);

  beforeAll(() => {
    publish('GSEnnn/GSE781', {
      'GSE781-GPL96': seriesMatrix('GPL96', VALUES),
      'GSE781-GPL97': seriesMatrix('GPL97', VALUES),
    });
    mirror.files.set(record('GPL96', 'brief'), '^PLATFORM = GPL96\r\n!Platform_title = Array A\r\n');
    const annotation = platformTable('^Annotation\n!Annotation_platform = GPL96', [
      ['ID', 'Gene title', 'Gene symbol', 'Gene ID'],
      ['1_at', 'first', 'MIR4640///DDR1', '100616237///780'],
      ['2_at', 'second', 'RFC2', '5982'],
      ['3_at', '', '', ''],
    ]);
    mirror.files.set(
      'https://ftp.ncbi.nlm.nih.gov/geo/platforms/GPLnnn/GPL96/annot/GPL96.annot.gz',
      gzipSync(annotation),
    );
  });

  test('several platforms are a choice', async () => {
    expect(await fetchFromMirror('GSE781')).toMatchObject(
      failure('several platforms', '\n  --platform GPL96  Array A\n  --platform GPL97\n'),
    );
  });

  test('an array comes with its characteristics and GEO’s probe map, once', async () => {
    expect(await fetchFromMirror('gse781 --platform gpl96 --values log')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('those of the platform GPL96'),
    });
    expect(await stored('GSE781-GPL96')).toEqual({
      valueKind: 'LOG',
      study: { name: 'GSE781' },
      attributes: BY_TISSUE,
      rows: [['1_at', '100616237', '780'], ['2_at', '5982'], ['3_at']],
    });
    expect(await fetchFromMirror('GSE781 --platform GPL96')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('already'),
    });
    expect(mirror.requests).toEqual([`${SERIES}/GSEnnn/GSE781/matrix/`]);
  });

  test('a platform that GEO has not annotated gives its submitter’s table, whose column may need naming', async () => {
    publish('GSE42nnn/GSE42872', { GSE42872: seriesMatrix('GPL6244', VALUES) });
    const rows = [
      ['ID', 'Spot', 'Target'],
      ...range(3, 1).map((probe) => [`${probe}_at`, `s${probe}`, `GENE${probe}`]),
    ];
    mirror.files.set(record('GPL6244', 'data'), platformTable('^PLATFORM = GPL6244', rows));
    expect(await fetchFromMirror('GSE42872 --values log')).toMatchObject(failure('"Target"', '--probe-column'));
    expect(await fetchFromMirror('GSE42872 --values log --probe-column Target')).toMatchObject({ code: 0 });
    expect((await stored('GSE42872')).rows[0]).toEqual(['1_at', 'GENE1']);
  });

  test('a sequencing series gets NCBI’s counts, and is refused without them', async () => {
    publish('GSE164nnn/GSE164073', { GSE164073: seriesMatrix('GPL18573', []) });
    expect(await fetchFromMirror('GSE164073')).toMatchObject(failure('no values', 'supplementary files'));

    const link = '/download/?acc=GSE164073&format=file&file=GSE164073_raw_counts_GRCh38.p13_NCBI.tsv.gz';
    const captcha = '<!doctype html><title>Checking your browser - reCAPTCHA</title>';
    mirror.files.set(`${SITE}/download/?acc=GSE164073`, captcha);
    mirror.files.set(SITE + link, captcha);
    expect(await fetchFromMirror('GSE164073')).toMatchObject(
      failure('a web page in place of GSE164073_raw', 'CAPTCHA'),
    );

    mirror.files.set(
      SITE + link,
      gzipSync(
        tsv([
          ['GeneID', ...SAMPLES],
          [7157, 5, 6, 70, 80],
          [672, 0, 1, 2, 3],
        ]),
      ),
    );
    expect(await fetchFromMirror('GSE164073')).toMatchObject({ code: 0, stdout: expect.stringContaining('NCBI made') });
    expect(await stored('GSE164073')).toMatchObject({
      valueKind: 'COUNTS',
      attributes: BY_TISSUE,
      rows: [['7157'], ['672']],
    });
  });

  test('a server is given the pause that it asks for, unless that is long', async () => {
    const busy = (pause) => (response) => response.writeHead(429, { 'retry-after': pause }).end();
    const listing = `${SERIES}/GSEnnn/GSE6/matrix/`;
    let isReady = false;
    const answer = (response) => response.writeHead(isReady ? 404 : 403).end();
    const refuseForNow = (response) => {
      setTimeout(() => (isReady = true), 1200);
      busy('2')(response);
    };
    mirror.files.set(listing, inTurn(refuseForNow, answer));
    expect(await fetchFromMirror('GSE6')).toMatchObject(failure('no public series GSE6'));
    mirror.files.set(listing, busy(new Date(Date.now() + 3_600_000).toUTCString()));
    expect(await fetchFromMirror('GSE6')).toMatchObject(failure('HTTP 429', 'asks for a pause of 3,'));
    expect(mirror.requests).toEqual([listing]);
  });

  test('an unknown series, and a web page in place of a file, are refused', async () => {
    expect(await fetchFromMirror('GSE5')).toMatchObject(failure('no public series GSE5'));
    publish('GSEnnn/GSE5', {
      GSE5: (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('Log in'),
    });
    expect(await fetchFromMirror('GSE5')).toMatchObject(failure('a web page in place of GSE5_series_matrix.txt.gz'));
  });
});
