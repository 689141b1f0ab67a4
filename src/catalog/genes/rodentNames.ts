import type { IdentifierKind } from '../../generated/prisma/client.js';

export const HUMAN = 9606;
/** Aldoa, H2-Ab1, mt-Co1 and 0610009B22Rik, but not the human C1orf112. */
const RODENT_SYMBOL = /^(?!C[\dXY]+orf)(mt-)?[A-Z][^A-Z]*[a-z][^A-Z]*$|^H2-\w*[a-z]|^mt-[A-Z]|Rik$/;

interface MatchedGene {
  taxon: number;
  kind: IdentifierKind;
  symbol: string;
  synonyms: string[];
}

/** Whether the part of a label that matched a human gene is a rodent's symbol, which equals its name only in another case. */
export function isRodentName(
  label: string,
  { taxon, kind, symbol, synonyms }: MatchedGene,
  matched: (part: string) => boolean,
): boolean {
  if (taxon !== HUMAN || kind === 'ACCESSION') return false;
  const name = label
    .split(/\s*(?:\/\/\/|[;|])\s*|(?<=\d{6})[ _]|[ _](?=ENS)/)
    .find(matched)
    ?.trim();
  return name !== undefined && RODENT_SYMBOL.test(name) && name !== symbol && !synonyms.includes(name);
}
