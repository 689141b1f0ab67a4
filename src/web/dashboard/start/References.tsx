import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useSession } from '../api/Session.js';
import {
  DeleteAnnotationSetDocument,
  DeleteCollectionDocument,
  DeleteOntologyDocument,
  DeleteOrthologuesDocument,
  DeleteResultsDocument,
} from '../generated/operations.js';
import { Card } from '../parts/Card.js';
import { Delete } from '../parts/Delete.js';
import { counted } from '../wording.js';
import { useCatalog } from './useCatalog.js';

/** GO releases, annotation sets, collections, orthologues and imported results. */
export function References(): ReactNode {
  const { annotationSets, ontologies, collections, orthologues, importedResults } = useCatalog();
  const { may, mayChange } = useSession();
  const items = [
    ...annotationSets.map(({ name, geneCount, taxon, ontology }) => ({
      name,
      kind: 'Annotations',
      about: `${counted(geneCount, 'gene')} of taxon ${taxon}, on ${ontology.name}`,
      mutation: DeleteAnnotationSetDocument,
    })),
    ...ontologies.map(({ name, termCount }) => ({
      name,
      kind: 'GO release',
      about: counted(termCount, 'term'),
      mutation: DeleteOntologyDocument,
    })),
    ...collections.map(({ name, setCount }) => ({
      name,
      kind: 'Gene sets',
      about: counted(setCount, 'set'),
      mutation: DeleteCollectionDocument,
    })),
    ...orthologues.map(({ name, taxon, pairCount }) => ({
      name,
      kind: 'Orthologues',
      about: `${counted(pairCount, 'pair')} for taxon ${taxon}`,
      mutation: DeleteOrthologuesDocument,
    })),
    ...importedResults.map(({ name, geneCount }) => ({
      name,
      kind: 'Imported results',
      about: counted(geneCount, 'gene'),
      mutation: DeleteResultsDocument,
    })),
  ];
  return (
    <Card
      title="Reference data"
      actions={
        mayChange && <Link to={`/import?view=${ontologies.length > 0 ? 'annotations' : 'go-release'}`}>Add</Link>
      }
    >
      {items.length === 0 && (
        <p className="nothing">The GO analyses need a GO release, and your organism's annotations.</p>
      )}
      <ul className="list">
        {items.map(({ name, kind, about, mutation }) => (
          <li key={`${kind} ${name}`}>
            <div>
              {name}
              <small>
                {kind} · {about}
              </small>
            </div>
            {may('deleteOntology') && (
              <Delete<{ name: string }> what={`“${name}”`} mutation={mutation} variables={{ name }} />
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
