import { parse } from 'csv-parse/browser/esm/sync';
import { type ReactNode, useState } from 'react';
import { useAction } from '../api/useAction.js';
import type { GeneScoreInput } from '../generated/operations.js';
import { ErrorNotice } from '../parts/Notice.js';
import { counted } from '../wording.js';
import { FileField, SelectField } from './fields.js';

type Role = keyof GeneScoreInput;

interface ScoreTable {
  header: string[];
  rows: string[][];
  /** Each role's column, by its position as text. */
  columns: Partial<Record<Role, string | null>>;
}

const ROLES: Record<Role, { label: string; usualName: RegExp }> = {
  gene: { label: 'Column of genes', usualName: /^(gene|symbol|ensembl|entrez)/i },
  p: { label: 'Column of p-values', usualName: /^p[._ -]?val(ue)?$|^p$/i },
  adjusted: { label: 'Column of adjusted p-values', usualName: /adj|^fdr$|^q[._ -]?val/i },
  effect: { label: 'Column of fold changes', usualName: /log2?_?(fc|fold)/i },
  standardError: { label: 'Column of standard errors', usualName: /^(lfc_?se|se|std[._ ]?err(or)?|standard ?error)$/i },
  mean: { label: 'Column of mean expression', usualName: /^(baseMean|AveExpr|logCPM|mean)$/i },
};

async function readTable(file: File): Promise<ScoreTable> {
  const text = await file.text();
  const delimiter = /[\t,;]/.exec(text)?.[0] ?? ' ';
  const [names, ...rows] = parse(text, { delimiter, relax_column_count: true, skip_empty_lines: true });
  if (rows.length === 0) throw new Error('The table needs a header, and a line for each gene.');
  // R writes no name above its row names.
  const header = names.length < rows[0].length ? ['', ...names] : names;
  const found = Object.entries(ROLES).map(
    ([role, { usualName }]) => [role, header.findIndex((name) => usualName.test(name))] as const,
  );
  return {
    header,
    rows,
    columns: {
      gene: '0',
      ...Object.fromEntries(found.filter(([, at]) => at >= 0).map(([role, at]) => [role, String(at)])),
    },
  };
}

function scoresOf({ rows, columns, header }: ScoreTable): GeneScoreInput[] {
  if (!columns.gene || !columns.p) return [];
  return rows.map((row, index) => {
    function quantity(column?: string | null): number | null {
      const cell = column ? (row[Number(column)] ?? '').trim() : '';
      if (/^(|NA|NaN|#N\/A)$/i.test(cell)) return null;
      const value = Number(cell.replace(',', '.'));
      if (!Number.isFinite(value))
        throw new Error(`Row ${index + 1} has “${cell}” for ${header[Number(column)]}, which is not a number.`);
      return value;
    }
    return {
      gene: row[Number(columns.gene)],
      p: quantity(columns.p),
      adjusted: quantity(columns.adjusted),
      effect: quantity(columns.effect),
      standardError: quantity(columns.standardError),
      mean: quantity(columns.mean),
    };
  });
}

interface Props {
  scores: GeneScoreInput[];
  onChange: (scores: GeneScoreInput[]) => void;
  children: ReactNode;
}

/** Reads another tool's table of results in the browser, with a choice of its columns. */
export function ScoreFields({ scores, onChange, children }: Props): ReactNode {
  const [table, setTable] = useState<ScoreTable>();
  const { error, perform } = useAction();
  function take(source: () => Promise<ScoreTable>): void {
    onChange([]);
    perform(async () => {
      const next = await source();
      setTable(next);
      onChange(scoresOf(next));
    });
  }
  const options = new Map(table?.header.map((name, index) => [String(index), name || 'Row names']));
  return (
    <>
      <div className="fields">
        <FileField
          label="Table of results"
          bind={{ value: undefined, set: (file) => file && take(() => readTable(file)) }}
          hint={
            scores.length > 0
              ? `${counted(scores.length, 'gene')} read.`
              : 'CSV or tab-separated, with every tested gene and not only the significant ones.'
          }
        />
        {children}
        {table &&
          (Object.keys(ROLES) as Role[]).map((role) => (
            <SelectField
              key={role}
              label={ROLES[role].label}
              options={options}
              none="None"
              bind={{
                value: table.columns[role],
                set: (column) =>
                  take(() => Promise.resolve({ ...table, columns: { ...table.columns, [role]: column } })),
              }}
            />
          ))}
      </div>
      <ErrorNotice error={error} />
    </>
  );
}
