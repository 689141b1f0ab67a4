import { counted } from '../../base/wording.js';
import { MAX_ROWS, MAX_SHEET_CELLS } from '../limits.js';
import { tooLarge } from '../refuseExcess.js';
import type { SampleAttribute } from '../samples/SampleAttribute.js';
import type { Hdf5File } from './Hdf5File.js';

/** AnnData's `obs` or `var`: before version 0.7 a list of records, since then a group with a member for each column. */
export interface DataFrame {
  index(): Promise<string[]>;
  /** Those of a kind that is no column of single values are left out. */
  columns(): Promise<SampleAttribute[]>;
}

export async function readDataFrame(hdf5: Hdf5File, path: string, length: number): Promise<DataFrame> {
  const frame = await hdf5.describe(path, '_index', 'column-order');
  if (!frame) throw hdf5.damaged(`it lacks "${path}"`);
  const { fields, attributes } = frame;
  const indexName = fields ? fields[0] : typeof attributes._index === 'string' ? attributes._index : '_index';
  const order = [attributes['column-order'] ?? []].flat().filter((name) => typeof name === 'string');
  const names = (fields ?? order).filter((name) => name !== indexName);

  async function decode(name: string, codes: string[], categoriesPath: string): Promise<SampleAttribute> {
    const categories = (await readList(categoriesPath, null)) ?? [];
    const values = codes.map((code) => (code.startsWith('-') ? null : categories[Number(code)]));
    if (values.includes(undefined!)) throw hdf5.damaged(`"${name}" has codes without a category`);
    return { name, values, levels: categories.filter((category) => category !== null) };
  }

  /** A plain list, or one of values with a mask over the missing ones. Without `expected`, of any length. */
  async function readList(listPath: string, expected: number | null): Promise<(string | null)[] | null> {
    const node = await hdf5.describe(listPath);
    const isMasked = node?.keys?.includes('mask');
    if (!isMasked && (node?.shape?.length !== 1 || node.fields)) return null;
    const valuesPath = isMasked ? `${listPath}/values` : listPath;
    const count = expected ?? Math.min(await hdf5.lengthOf(valuesPath), MAX_ROWS);
    const values = await hdf5.texts(valuesPath, count);
    const mask = isMasked ? await hdf5.texts(`${listPath}/mask`, count) : [];
    return values.map((value, at) => (/^(TRUE|1)$/.test(mask[at]) ? null : value));
  }

  async function readColumn(name: string): Promise<SampleAttribute | null> {
    const columnPath = `${path}/${name}`;
    const node = fields ? null : await hdf5.describe(columnPath, 'ordered');
    if (node?.keys?.includes('codes')) {
      const codes = await hdf5.texts(`${columnPath}/codes`, length);
      const column = await decode(name, codes, `${columnPath}/categories`);
      return node.attributes.ordered ? column : { name, values: column.values };
    }
    const values = fields ? await hdf5.texts(path, length, name) : await readList(columnPath, length);
    const categoriesPath = fields ? `uns/${name}_categories` : `${path}/__categories/${name}`;
    if (!values || !(await hdf5.describe(categoriesPath))) return values && { name, values };
    return { name, values: (await decode(name, values as string[], categoriesPath)).values };
  }

  return {
    async index() {
      const column = await readColumn(indexName);
      if (!column) throw hdf5.damaged(`"${path}" has no index`);
      return column.values.map((value) => value ?? '');
    },
    async columns() {
      if (names.length * length > MAX_SHEET_CELLS) {
        const problem = `"${path}" has more than the limit of ${counted(MAX_SHEET_CELLS, 'cell')}. Drop some of its columns.`;
        throw tooLarge(hdf5.file, problem);
      }
      const columns: SampleAttribute[] = [];
      for (const name of names) {
        const column = await readColumn(name);
        const values = column?.values.map((value) => (value === '' || /^(NaN|nan)$/.test(value!) ? null : value));
        if (values) columns.push({ ...column!, values });
      }
      return columns;
    },
  };
}
