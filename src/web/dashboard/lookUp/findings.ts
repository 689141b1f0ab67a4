import { datasetAddress, geneAddress, termAddress } from '../addresses.js';
import type { SearchQuery } from '../generated/operations.js';
import { inWords } from '../wording.js';

interface Finding {
  kind: 'Dataset' | 'Gene' | 'Term' | 'Sample';
  name: string;
  about: string;
  address: string;
}

/** A search's answer as one list, exact matches first. A study is found as its datasets. */
export function findings({ search }: SearchQuery, text: string): Finding[] {
  const datasets = new Map(
    [...search.datasets.nodes, ...search.studies.nodes.flatMap((study) => study.datasets)].map((one) => [
      one.name,
      one,
    ]),
  );
  const all: Finding[] = [
    ...[...datasets.values()].map(({ name, description }): Finding => ({
      kind: 'Dataset',
      name,
      about: description ?? '',
      address: datasetAddress(name),
    })),
    ...search.genes.nodes.map(({ symbol, name, accession, annotationSet }): Finding => ({
      kind: 'Gene',
      name: symbol,
      about: `${name ?? accession} (${annotationSet.name})`,
      address: geneAddress(annotationSet.name, accession),
    })),
    ...search.terms.nodes.map(({ name, accession, aspect, ontology }): Finding => ({
      kind: 'Term',
      name,
      about: `${accession}, ${inWords(aspect).toLowerCase()}`,
      address: termAddress(ontology.name, accession),
    })),
    ...search.samples.nodes.map(({ name, dataset }): Finding => ({
      kind: 'Sample',
      name,
      about: `in ${dataset.name}`,
      address: datasetAddress(dataset.name, { view: 'samples' }),
    })),
  ];
  const isExact = ({ name }: Finding): number => Number(name.toLowerCase() === text.toLowerCase());
  return all.sort((a, b) => isExact(b) - isExact(a));
}
