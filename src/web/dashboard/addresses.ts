import { useSearchParams } from 'react-router';
import type { Analysis } from './generated/operations.js';

type Parameters = Record<string, string | null | undefined>;

function address(segments: string[], parameters: Parameters = {}): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => entry[1] != null);
  const search = given.length > 0 ? `?${new URLSearchParams(given)}` : '';
  return `/${segments.map(encodeURIComponent).join('/').replaceAll('%3A', ':')}${search}`;
}

/** "all-genes" for ALL_GENES. */
export const slug = (text: string): string => text.toLowerCase().replace(/[^a-z\d]+/g, '-');

export const runAddress = (id: string, parameters?: Parameters): string => address(['runs', id], parameters);
export const datasetAddress = (name: string, parameters?: Parameters): string =>
  address(['datasets', name], parameters);
export const geneAddress = (annotations: string, accession: string): string =>
  address(['genes', annotations, accession]);
export const termAddress = (ontology: string, accession: string): string => address(['terms', ontology, accession]);
export const searchAddress = (text: string): string => address(['search'], { text });
export const formAddress = (analysis: Analysis, parameters?: Parameters): string =>
  address(['new', slug(analysis)], parameters);

/** The state of a navigation that changes what the page shows, and keeps the page, its scrolling and the focus. */
export const IN_PLACE = 'in place';

/** A choice that is part of the page's address, so that a shared link shows the same. */
export function useChoice(name: string): [string | null, (value: string | null) => void] {
  const [parameters, setParameters] = useSearchParams();
  function choose(value: string | null): void {
    const next = new URLSearchParams(location.search);
    if (value === null) next.delete(name);
    else next.set(name, value);
    setParameters(next, { replace: true });
  }
  return [parameters.get(name), choose];
}
