import * as Plot from '@observablehq/plot';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { termAddress } from '../../addresses.js';
import { useResult } from '../../api/useResult.js';
import { extent } from '../../figures/extent.js';
import { Figure } from '../../figures/Figure.js';
import { levelColours } from '../../figures/palette.js';
import { profilePanel } from '../../figures/profilePanel.js';
import type { Drawing, Sheet } from '../../figures/Sheet.js';
import { ClassProfilesDocument, PreclusteringDocument, type ValuedRowFragment } from '../../generated/operations.js';
import { Boundary } from '../../parts/Boundary.js';
import { Detail } from '../../parts/Detail.js';
import { Notice } from '../../parts/Notice.js';
import { Picker } from '../../parts/Picker.js';
import { Facts, Stat, Stats } from '../../parts/Stats.js';
import { usePicker } from '../../parts/usePicker.js';
import { CarryGenes, GeneTable, useSetRows } from '../../results/genes.js';
import { useRun } from '../../runs/RunScope.js';
import { type Column, number, text } from '../../tables/columns.js';
import { counted, formatNumber, rowName } from '../../wording.js';
import { type GeneClass, useColumnMeaning } from './classes.js';

interface Profiles {
  parts: { name: string; title: string; rows: ValuedRowFragment[]; mean?: number[] }[];
  columns: string[];
  columnsLabel: string;
  valuesLabel: string;
}

function drawSubclasses({ parts, ...axes }: Profiles, sheet: Sheet): Drawing {
  const { ink, soft } = sheet.palette;
  const colours = levelColours(sheet.palette, parts.filter(({ mean }) => mean).length);
  const domain = extent(parts.flatMap(({ rows }) => rows.flatMap(({ values }) => values!)));
  const width = sheet.panelWidth(Math.min(2, parts.length), 280);
  const panels = parts.map(({ title, rows, mean }, index) => {
    const lines = rows.map((row) => ({ name: rowName(row), values: row.values!, colour: colours[index] ?? soft }));
    const above = mean && Plot.line([...mean.entries()], { stroke: ink, strokeWidth: 2 });
    return profilePanel(lines, sheet, { ...axes, title, width, height: parts.length > 1 ? 150 : 260, domain, above });
  });
  return { panels, legends: [{ swatches: [{ label: 'Mean of the genes', colour: ink, shape: 'line' }] }] };
}

function SubclassProfiles({ geneClass }: { geneClass: GeneClass }): ReactNode {
  const { columns } = useResult(PreclusteringDocument);
  const { columnsLabel, valuesLabel } = useColumnMeaning();
  const [found] = useResult(ClassProfilesDocument, { accession: geneClass.term.accession }).classes.nodes;

  const parts: Profiles['parts'] = geneClass.subclasses.map(({ number, geneCount, icc }, index) => ({
    name: String(number),
    title: `Subclass ${number}: ${counted(geneCount, 'gene')}${icc === null ? '' : `, ICC ${formatNumber(icc)}`}`,
    rows: found.subclasses[index].rows.nodes,
    mean: found.subclasses[index].meanProfile,
  }));
  const leftOver = found.leftOver.nodes;
  if (leftOver.length > 0)
    parts.push({ name: 'left over', title: `Left over: ${counted(leftOver.length, 'gene')}`, rows: leftOver });

  const rows = parts.flatMap(({ name, rows }) => rows.map((row) => ({ row, subclass: name })));
  const tableColumns: Column<(typeof rows)[number]>[] = [
    text('Gene', ({ row }) => rowName(row)),
    text('Subclass', ({ subclass }) => subclass),
    ...columns.map((column, index) => number(column, ({ row }: (typeof rows)[number]) => row.values![index])),
  ];
  return (
    <Figure
      title="Profiles by subclass"
      caption={`Each line is a gene${rows.length < geneClass.geneCount ? ', for the first 300 of each subclass' : ''}.`}
      draw={drawSubclasses}
      data={{ parts, columns, columnsLabel, valuesLabel }}
      table={{ rows, columns: tableColumns }}
    />
  );
}

function SubclassGenes({ geneClass: { subclasses } }: { geneClass: GeneClass }): ReactNode {
  const choice = usePicker('subclass', new Map(subclasses.map(({ id, number }) => [id, String(number)])));
  const controls = (
    <>
      {subclasses.length > 1 && <Picker label="Subclass" {...choice} />}
      <CarryGenes id={choice.value} replicable />
    </>
  );
  return <GeneTable rows={useSetRows(choice.value)} controls={controls} />;
}

export function ClassDetail({ geneClass, onClose }: { geneClass: GeneClass; onClose: () => void }): ReactNode {
  const { columnsLabel } = useColumnMeaning();
  const { term, geneCount, icc, model, components, subclasses, reason } = geneClass;
  const termPage = (
    <Link className="button" to={termAddress(useRun().annotations!.ontology.name, term.accession)}>
      Open the term's page
    </Link>
  );
  return (
    <Detail
      subject={term.accession}
      kicker={`Class · ${term.accession}`}
      title={term.name}
      actions={termPage}
      onClose={onClose}
    >
      <Stats>
        <Stat label="Genes" value={geneCount} />
        <Stat label="ICC" value={icc} note="before the split" />
        <Stat
          label="Subclasses"
          value={subclasses.length}
          note={model && `model ${model}, ${counted(components!, 'component')}`}
        />
      </Stats>
      <Facts
        facts={Object.fromEntries(
          subclasses.map(({ number, peaks, troughs }) => [
            `Subclass ${number}`,
            peaks.length > 0 ? `Peaks at ${columnsLabel} ${peaks.join(', ')}; lowest at ${troughs.join(', ')}.` : null,
          ]),
        )}
      />
      {reason && <Notice>{reason}</Notice>}
      <SubclassProfiles geneClass={geneClass} />
      <Boundary>{subclasses.length > 0 && <SubclassGenes geneClass={geneClass} />}</Boundary>
    </Detail>
  );
}
