import { readdirSync, readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { SaxesParser } from 'saxes';
import { scratchFolder } from '../support/commands.js';
import { runOf } from '../support/downloads.js';
import { storeEveryAnalysis } from '../support/everyAnalysis.js';
import { endless, importTable, importWorld, moduleTerm, plantedValues, SAMPLES } from '../support/smallWorld.js';
import { useServer } from '../support/TestServer.js';

const ids = {};
const server = useServer(async (server) => {
  await importWorld(server);
  await storeEveryAnalysis(server);
  for (const { analysis, id } of (await server.get('{ runs { nodes { analysis id } } }')).nodes) ids[analysis] = id;
});

/** Read by a strict parser, which refuses all that is not well-formed XML. */
function readSvg(source) {
  const svg = { elements: [], texts: [] };
  const parser = new SaxesParser({ xmlns: true });
  parser.on('opentag', (tag) => svg.elements.push(tag));
  parser.on('text', (text) => svg.texts.push(text));
  parser.write(source).close();
  expect(new Set(svg.elements.map(({ uri }) => uri))).toEqual(new Set(['http://www.w3.org/2000/svg']));
  const size = (name) => Number(svg.elements[0].attributes[name].value);
  return { ...svg, width: size('width'), height: size('height') };
}

const svgAt = async (url) => readSvg(await (await server.fetch(url)).text());
const figuresOf = async (id, choices = '') =>
  (
    await server.get(
      'query ($id: ID!, $choices: String!) { run(id: $id) { figures(choices: $choices) { name title url } } }',
      { id, choices },
    )
  ).figures;

async function refusalAt(url, client = server) {
  const response = await client.fetch(url);
  return `${response.status} ${(await response.json()).errors[0].message}`;
}

// From the manual's table of figures.
const SOME_FIGURES = {
  QUALITY: ['sample-pca', 'variance-by-component', 'value-distributions'],
  DIFFERENTIAL_EXPRESSION: ['volcano-plot', 'change-against-expression', 'where-the-genes-went'],
  ENRICHMENT: ['top-terms', 'top-terms-in-the-go-graph', 'rising-and-falling-terms', 'volcano-plot'],
  PRECLUSTERING: ['biplots-before-and-after-the-split', 'icc-before-and-after'],
  BICLUSTERING: ['trade-off', 'profiles', 'heat-map'],
  CLASSIFICATION: ['confusion-matrix', 'top-genes-by-shap'],
  GENE_SELECTION: ['accuracy-by-subset', 'overlap-of-the-subsets', 'accuracy-by-the-size-of-the-panel'],
  PREDICTION: ['class-probabilities'],
  COMPARISON: ['terms-by-study', 'gene-effects-in-two-studies'],
  REPLICATION: ['coherence-in-this-dataset'],
  MATCHING: ['strongest-matches'],
  RELEASE_COMPARISON: ['terms-before-and-after'],
};

test.each(Object.entries(SOME_FIGURES))(
  '%s lists its figures, and each is an SVG with its title',
  async (analysis, names) => {
    const figures = await figuresOf(ids[analysis]);
    expect(figures.map(({ name }) => name)).toEqual(expect.arrayContaining(names));
    expect(new Set(figures.map(({ name }) => name)).size).toBe(figures.length);
    for (const { title, url } of figures) {
      const { texts, elements } = await svgAt(url);
      expect(texts[0]).toBe(title);
      const values = elements.flatMap(({ attributes }) => Object.values(attributes).map(({ value }) => value));
      expect(values.filter((value) => /^[^:]*(NaN|undefined)/.test(value))).toEqual([]);
    }
  },
);

test('a volcano plot has a point for each gene, and counts the planted ones', async () => {
  const { elements, texts, width } = await svgAt(`/exports/${ids.DIFFERENTIAL_EXPRESSION}/volcano-plot.svg?width=900`);
  expect(elements.filter(({ name, attributes }) => name === 'circle' && attributes.cy).length).toBeGreaterThanOrEqual(
    240,
  );
  expect(texts).toEqual(expect.arrayContaining(['Higher in B (20)', 'log₂ fold change, B against A']));
  expect(width).toBe(900 + 2 * 12);
});

test('choices open the figures of a term, and those that take typed text', async () => {
  const has = async (id, choices, name) => (await figuresOf(id, choices)).find((figure) => figure.name === name);
  expect(await has(ids.ENRICHMENT, '', 'running-sum')).toBeUndefined();
  expect((await svgAt((await has(ids.ENRICHMENT, `term=${moduleTerm(1)}`, 'running-sum')).url)).texts[0]).toBe(
    'Running sum',
  );
  const { url } = await has(ids.PRECLUSTERING, `reference=${moduleTerm(4)}`, 'roc-curves');
  expect((await svgAt(url)).texts).toContain('With the split, area 1.000');
});

test('a PNG is the SVG at four times its size, with its title’s letters drawn', async () => {
  const address = `/exports/${ids.ENRICHMENT}/top-terms`;
  const response = await server.fetch(`${address}.png`);
  expect(response.headers.get('content-type')).toBe('image/png');
  const { width, height, data, channels } = decode(new Uint8Array(await response.arrayBuffer()));
  const svg = await svgAt(`${address}.svg`);
  expect([width, height]).toEqual([4 * svg.width, 4 * svg.height]);
  // Nothing but the title of the horizontal axis is in the last 28 pixels.
  const foot = data.subarray((height - 4 * 28) * width * channels);
  const inked = foot.filter((value, index) => index % channels === 0 && value < 128).length;
  expect(inked).toBeGreaterThan(1000);
  expect(inked).toBeLessThan(foot.length / channels / 20);
});

test('users’ text stays text', async () => {
  const names = ['<script>a</script>', 'x"&amp;\'', ']]><!--', 'Dyrskjøt'];
  const samples = SAMPLES.slice(0, 8).map((sample, index) => ({ ...sample, name: names[index] ?? sample.name }));
  await importTable(server, 'awkward', { samples, values: plantedValues().map((row) => row.slice(0, 8)) });
  const response = await server.fetch(
    `/exports/${await runOf(server, 'quality', { matrix: { dataset: 'awkward' } })}/value-distributions.svg`,
  );
  const { texts, elements } = readSvg(await response.text());
  expect(texts).toEqual(expect.arrayContaining(names));
  expect(elements.map(({ name }) => name)).not.toContain('script');
  expect(response.headers.get('content-security-policy')).toContain('sandbox');
  expect(response.headers.get('content-disposition')).toMatch(
    /^attachment; filename="?awkward-quality-run_\d+-value-distributions\.svg/,
  );
});

test('what cannot be drawn is refused with the reason', async () => {
  const run = `/exports/${ids.DIFFERENTIAL_EXPRESSION}`;
  expect(await refusalAt(`${run}/volcano-plt.png`)).toMatch(/^404 .*Did you mean "volcano-plot"/);
  for (const width of ['wide', '100000'])
    expect(await refusalAt(`${run}/volcano-plot.png?width=${width}`)).toMatch(/^400 `width` must be from 560 to 2000/);
  const { id: dataset } = await server.get('{ dataset(name: "planted") { id } }');
  expect(await refusalAt(`/exports/${dataset}/values.svg`)).toMatch(/^404 Only runs have figures/);
  await expect(server.get('{ runs { nodes { figures { name } } } }')).rejects.toThrow(/^TOO_LARGE.*10 runs/);

  const { id, figures } = await server.ask('biclustering', endless(1), 'id figures { name }');
  expect(figures).toEqual([]);
  expect(await refusalAt(`/exports/${id}/trade-off.svg`)).toMatch(/^404 .*has no result/);
  await server.get(`mutation { cancelRun(id: "${id}") { id } }`);
});

test('`export` lists figures, and writes one or all', async () => {
  const [id, folder] = [ids.DIFFERENTIAL_EXPRESSION, scratchFolder()];
  expect(await server.output('export', id, '--list')).toMatch(/^tests +tsv[^]*^volcano-plot +svg png +Volcano plot/m);
  expect(readSvg(await server.output('export', id, 'volcano-plot', '--choose', 'width=600')).width).toBe(624);
  await server.output('export', id, '--all', folder, '--format', 'png');
  expect(readdirSync(folder)).toEqual([
    'change-against-expression.png',
    'volcano-plot.png',
    'where-the-genes-went.png',
  ]);
  await server.output('export', id, 'volcano-plot', '-o', `${folder}/own.png`);
  expect(readFileSync(`${folder}/own.png`).equals(readFileSync(`${folder}/volcano-plot.png`))).toBe(true);
  expect((await server.command('export', 'planted', '--format', 'svg')).stderr).toContain('"planted" has no figures');
  expect((await server.command('export', id, '--choose', 'width')).stderr).toContain('NAME=VALUE');
});

test('with tokens, a figure needs a reader’s', async () => {
  const url = `/exports/${ids.QUALITY}/sample-pca.svg`;
  const reader = await server.withNewToken('reader', 'READER');
  expect(await refusalAt(url, server.as())).toMatch(/^401/);
  expect(readSvg(await (await reader.fetch(url)).text()).texts[0]).toBe('Sample PCA');
});
