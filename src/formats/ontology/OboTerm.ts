export type Aspect = 'BIOLOGICAL_PROCESS' | 'MOLECULAR_FUNCTION' | 'CELLULAR_COMPONENT';
export type Relation = 'IS_A' | 'PART_OF' | 'REGULATES' | 'POSITIVELY_REGULATES' | 'NEGATIVELY_REGULATES';

export interface OboTerm {
  accession: string;
  name: string;
  aspect: Aspect;
  definition: string | null;
  synonyms: string[];
  alternativeIds: string[];
  obsolete: boolean;
  replacedBy: string[];
  consider: string[];
  /** Distinct pairs, each naming a term of the same file. One parent may come with two relations. */
  parents: { accession: string; relation: Relation }[];
}
