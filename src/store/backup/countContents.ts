import type pg from 'pg';

/** What a user knows a store by. */
export interface Contents {
  ontologies: number;
  annotationSets: number;
  datasets: number;
  runs: number;
}

export async function countContents(client: pg.ClientBase): Promise<Contents> {
  const { rows } = await client.query<Contents>(`
    SELECT (SELECT count(*)::int FROM "Ontology") AS ontologies,
           (SELECT count(*)::int FROM "AnnotationSet") AS "annotationSets",
           (SELECT count(*)::int FROM "Dataset") AS datasets,
           (SELECT count(*)::int FROM "Run") AS runs`);
  return rows[0];
}
