import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/commands.js';
import { DOWNLOADED_FILES } from '../support/downloadedFiles.js';
import { useServer } from '../support/TestServer.js';

const server = useServer();

function asArguments(options) {
  return Object.entries(options).flatMap(([field, value]) => {
    const flag = `--${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    if (value === undefined) return [];
    return value === true ? [flag] : [flag, field === 'values' ? value.toLowerCase() : String(value)];
  });
}

async function preview(files, options) {
  const uploads = [];
  for (const [name, content] of Object.entries(files)) uploads.push(await server.upload(name, content));
  const { id } = await server.get('mutation ($input: DatasetImportInput!) { previewDataset(input: $input) { id } }', {
    input: { name: '', files: uploads, ...options },
  });
  return server.get(`{ import(id: "${id}", wait: 60) { error { message } report { notes } preview {
    valueKind rowCount firstSamples firstRows { label values } columnsSetAside subject attributes { name } } } }`);
}

function importByCommand(name, files, options) {
  const folder = scratchFolder();
  for (const [file, content] of Object.entries(files)) writeFileSync(join(folder, file), content);
  return server.command('import', 'dataset', folder, '--name', name, ...asArguments(options));
}

test.each(DOWNLOADED_FILES)(
  '$title: the preview and the command agree',
  async ({ title, files, options, expected }) => {
    const { sampleNames, labels, values, valueKind, attributes, subject, setAside, numeric, note = '' } = expected;
    const [previewed, command] = await Promise.all([preview(files, options), importByCommand(title, files, options)]);
    const stored = await server.get(
      `query ($title: String!, $labels: [String!]!) { dataset(name: $title) { valueKind rowCount subject
      samples { nodes { name } } profiles(labels: $labels) { label values } attributes { name kind values } } }`,
      { title, labels },
    );
    if (expected.refusal) {
      expect(expected.isPreviewed ? previewed.report.notes.join() : previewed.error?.message).toContain(
        expected.refusal,
      );
      expect(command).toMatchObject({ code: 1, stderr: expect.stringContaining(expected.refusal) });
      expect(stored).toBeNull();
      return;
    }
    const rows = labels.map((label, row) => ({ label, values: values[row] }));
    const common = { valueKind, rowCount: rows.length, subject };
    expect(previewed.error).toBeNull();
    expect(previewed.preview).toEqual({
      ...common,
      firstSamples: sampleNames,
      firstRows: rows.slice(0, 10),
      columnsSetAside: setAside,
      attributes: stored.attributes.map(({ name }) => ({ name })),
    });
    expect(stored).toMatchObject({
      ...common,
      samples: { nodes: sampleNames.map((name) => ({ name })) },
      profiles: rows,
    });
    expect(new Map(stored.attributes.map((one) => [one.name, one.values]))).toEqual(
      new Map(Object.entries(attributes)),
    );
    expect(stored.attributes.filter(({ kind }) => kind === 'NUMERIC').map(({ name }) => name)).toEqual(numeric);
    for (const report of [previewed.report.notes.join('\n'), command.stdout]) expect(report).toContain(note);
  },
);
