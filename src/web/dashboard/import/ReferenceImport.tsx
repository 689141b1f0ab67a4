import type { ReactNode } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { useClient } from 'urql';
import { dataOf } from '../api/useAction.js';
import { fieldsOf, type Optional } from '../forms/Binding.js';
import { FileField, NumberField, SelectField, TextField } from '../forms/fields.js';
import { forgetDrafts, useDraft } from '../forms/useDraft.js';
import {
  ImportAnnotationsDocument,
  ImportCollectionDocument,
  ImportOntologyDocument,
  ImportOrthologuesDocument,
  ImportResultsDocument,
} from '../generated/operations.js';
import { RANGES } from '../generated/ranges.js';
import { ActionForm } from '../parts/ActionForm.js';
import { Card, Empty } from '../parts/Card.js';
import { byRelease, useCatalog } from '../start/useCatalog.js';
import { type Encoding, EncodingFields } from './EncodingFields.js';
import { nameAfter } from './nameAfter.js';
import { useUploader } from './useUploader.js';

interface Choices extends Encoding {
  file?: File;
  genes?: File;
  name?: string;
  ontology?: string;
  taxon?: number;
}

const KINDS = {
  ontology: { title: 'Import a GO release', file: 'OBO file', hint: 'go-basic.obo or go.obo, from geneontology.org.' },
  annotations: {
    title: "Import an organism's annotations",
    file: 'Annotation file',
    hint: "A GAF file, NCBI's gene2go, or a table of genes and GO terms.",
  },
  collection: {
    title: 'Import a collection of gene sets',
    file: 'GMT file',
    hint: 'Such as hallmarks or pathways. An enrichment can test them beside GO.',
  },
  results: {
    title: 'Import results made elsewhere',
    file: 'Table of results',
    hint: 'All tested genes, as DESeq2, edgeR, limma or Seurat wrote them. They can then be enriched and compared.',
  },
  orthologues: {
    title: 'Import orthologues',
    file: 'Table of orthologues',
    hint: "NCBI's gene_orthologs, the Alliance's or MGI's table, or two columns from BioMart.",
  },
};

const OF_ONE_FILE = {
  ontology: ImportOntologyDocument,
  collection: ImportCollectionDocument,
  results: ImportResultsDocument,
};

/** A file that came from the drop zone cannot be put into the browser's own field, so it is named below it. */
function ChosenFile({
  label,
  hint,
  bind,
  needed,
}: {
  label: string;
  hint: string;
  bind: Optional<File>;
  needed: boolean;
}): ReactNode {
  return (
    <FileField
      label={label}
      required={needed && !bind.value}
      bind={bind}
      hint={bind.value ? `“${bind.value.name}” will be read.` : hint}
    />
  );
}

export function ReferenceImport({ kind }: { kind: keyof typeof KINDS }): ReactNode {
  const client = useClient();
  const navigate = useNavigate();
  const releases = useCatalog()
    .ontologies.toSorted(byRelease)
    .map(({ name }) => name);
  const { upload, progress } = useUploader();
  const dropped = useLocation().state as File[] | null;
  // Files from the drop zone start a form of their own.
  const key = `reference ${kind} ${dropped?.map(({ name, lastModified }) => `${name} ${lastModified}`).join() ?? ''}`;
  const draft = useDraft<Choices>(key, { file: dropped?.[0], genes: dropped?.[1] });
  const choices = draft.value;
  const usual = { name: choices.file && nameAfter(choices.file.name), ontology: releases.at(-1) };
  const field = fieldsOf(draft, usual);

  async function start(): Promise<void> {
    const { name = usual.name!, ontology = usual.ontology!, taxon, encoding, encodedFiles } = choices;
    const [file, genes] = await upload([choices.file!, ...(choices.genes ? [choices.genes] : [])]);
    const { started } = await dataOf(
      kind === 'annotations'
        ? client.mutation(ImportAnnotationsDocument, {
            input: { name, file, genes, ontology, taxon, encoding, encodedFiles },
          })
        : kind === 'orthologues'
          ? client.mutation(ImportOrthologuesDocument, { input: { name, file, genes, taxon, encoding } })
          : client.mutation(OF_ONE_FILE[kind], {
              input: { name, file, encoding },
            }),
    );
    await navigate(`/imports/${started.id}`);
    forgetDrafts(`reference ${kind} `);
  }

  if (kind === 'annotations' && releases.length === 0) {
    return (
      <Empty title="A GO release comes first">
        Annotations are pinned to one. <Link to="?view=go-release">Import a GO release</Link>, and then come back.
      </Empty>
    );
  }
  return (
    <>
      <Card title={KINDS[kind].title}>
        <ActionForm label="Import" action={start}>
          <div className="fields">
            <ChosenFile label={KINDS[kind].file} needed bind={field('file')} hint={KINDS[kind].hint} />
            <TextField label="Name" bind={field('name')} />
            {kind === 'annotations' && <SelectField label="GO release" options={releases} bind={field('ontology')} />}
            {(kind === 'annotations' || kind === 'orthologues') && (
              <>
                <ChosenFile
                  needed={kind === 'orthologues'}
                  label="Gene information"
                  bind={field('genes')}
                  hint={
                    kind === 'orthologues'
                      ? "NCBI's gene_info for the organism of your data."
                      : "Optional. NCBI's gene_info adds symbols, synonyms and Ensembl ids."
                  }
                />
                <NumberField
                  label="Taxon"
                  bind={{ ...field('taxon'), range: RANGES.AnnotationsImportInput.taxon }}
                  hint="Needed if the file has several organisms: 9606 is human, 10090 mouse."
                />
              </>
            )}
            <EncodingFields
              bind={{ value: choices, set: (encoding) => draft.set({ ...choices, ...encoding }) }}
              fileNames={[choices.file, choices.genes].flatMap((file) => file?.name ?? [])}
            />
          </div>
        </ActionForm>
      </Card>
      {progress}
    </>
  );
}
