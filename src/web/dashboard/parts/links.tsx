import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { datasetAddress, geneAddress, runAddress, termAddress } from '../addresses.js';
import { useAnalyses } from '../analyses/AnalysisDescription.js';
import type { NamedRowFragment, NamedRunFragment } from '../generated/operations.js';
import { describeRun } from '../runs/describeRun.js';
import { rowName } from '../wording.js';

export function DatasetLink({ name }: { name: string }): ReactNode {
  return <Link to={datasetAddress(name)}>{name}</Link>;
}

/** A row's name, which leads to its gene if it has one. */
export function RowLink({ row, annotations }: { row: NamedRowFragment; annotations?: string }): ReactNode {
  if (!row.gene || !annotations) return rowName(row);
  return <Link to={geneAddress(annotations, row.gene.accession)}>{row.gene.symbol}</Link>;
}

export function TermLink({
  term,
  ontology,
}: {
  term: { accession: string; name: string };
  ontology: string;
}): ReactNode {
  return <Link to={termAddress(ontology, term.accession)}>{term.name}</Link>;
}

export function RunLink({ run }: { run: NamedRunFragment }): ReactNode {
  const analyses = useAnalyses();
  return (
    <Link to={runAddress(run.id)}>
      {analyses[run.analysis].name} of {describeRun(run)}
    </Link>
  );
}
