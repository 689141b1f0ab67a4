import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { geneAddress, useChoice } from '../addresses.js';
import { usePreview } from '../api/usePreview.js';
import { FindProfilesDocument } from '../generated/operations.js';
import { Boundary, Loading } from '../parts/Boundary.js';
import { Empty } from '../parts/Card.js';
import { ErrorNotice } from '../parts/Notice.js';
import { Picker } from '../parts/Picker.js';
import { TextPicker } from '../parts/TextPicker.js';
import { usePicker } from '../parts/usePicker.js';
import { GeneProfile, RowProfile } from './Profile.js';

/** The profile of any gene or row of a dataset. */
export function FindGene({ dataset, firstRow }: { dataset: string; firstRow: string }): ReactNode {
  const [typed, setTyped] = useChoice('row');
  const text = typed?.trim() || firstRow;
  const { data, error } = usePreview(FindProfilesDocument, { dataset, text });
  const genes = data?.search.genes.nodes.filter(({ expression }) => expression.totalCount > 0) ?? [];
  const labels = [...(data?.dataset?.exact ?? []), ...(data?.dataset?.rows.nodes ?? [])].map(({ label }) => label);
  const options = new Map([
    ...genes.map(({ symbol }) => [`gene ${symbol}`, `Gene ${symbol}`] as [string, string]),
    ...labels.map((label) => [`row ${label}`, `Row ${label}`] as [string, string]),
  ]);
  const match = usePicker('match', options, options.has(`gene ${text}`) ? `gene ${text}` : `row ${text}`);
  const gene = genes.find(({ symbol }) => `gene ${symbol}` === match.value);
  const label = labels.find((label) => `row ${label}` === match.value);

  return (
    <>
      <div className="controls">
        <TextPicker
          label="Gene or row"
          placeholder="A symbol, accession or row label"
          value={typed}
          onChange={setTyped}
        />
        {options.size > 1 && <Picker label="Matches" {...match} />}
        {gene && <Link to={geneAddress(gene.annotationSet.name, gene.accession)}>{gene.symbol} in all studies</Link>}
      </div>
      <ErrorNotice error={error} />
      <Boundary>
        {gene && (
          <GeneProfile
            dataset={dataset}
            name={gene.symbol}
            annotations={gene.annotationSet.name}
            accession={gene.accession}
          />
        )}
        {label !== undefined && <RowProfile dataset={dataset} name={label} label={label} />}
        {options.size === 0 && !error && (data ? <Empty title="This dataset has no such gene or row" /> : <Loading />)}
      </Boundary>
    </>
  );
}
