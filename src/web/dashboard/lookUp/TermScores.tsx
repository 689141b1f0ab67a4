import type { ReactNode } from 'react';
import { useAnswer } from '../api/useAnswer.js';
import { Profile } from '../dataset/Profile.js';
import { TermScoresDocument } from '../generated/operations.js';
import { Boundary } from '../parts/Boundary.js';
import { Empty } from '../parts/Card.js';
import { Picker } from '../parts/Picker.js';
import { usePicker } from '../parts/usePicker.js';
import { useCatalog } from '../start/useCatalog.js';
import { counted } from '../wording.js';

interface Term {
  accession: string;
  ontology: string;
  name: string;
}

function Scores({ name, ...asked }: Term & { dataset: string; annotations: string; orthologues?: string }): ReactNode {
  const { geneCount, values } = useAnswer(TermScoresDocument, asked).term!.scores;
  return (
    <Profile
      dataset={asked.dataset}
      name="Score"
      values={values}
      valuesLabel="mean rank of its genes"
      caption={`Each point is a sample: how high the ${counted(geneCount, 'measured gene')} of “${name}” rank among all its genes, from −0.5 to 0.5. Thick lines are medians.`}
    />
  );
}

/** A term's score in the samples of any dataset. `sets` are the annotation sets of its release. */
export function TermScores({ sets, ...term }: Term & { sets: string[] }): ReactNode {
  const catalog = useCatalog();
  const names = (list: { name: string }[]): [string, string][] => list.map(({ name }) => [name, name]);
  const dataset = usePicker('dataset', new Map(names(catalog.datasets)));
  const annotations = usePicker('annotations', sets);
  const orthologues = usePicker('orthologues', new Map([['', 'None'], ...names(catalog.orthologues)]));
  if (catalog.datasets.length === 0) return <Empty title="There is no dataset yet" />;

  const asked = { dataset: dataset.value, annotations: annotations.value, orthologues: orthologues.value || undefined };
  return (
    <>
      <div className="controls">
        <Picker label="Dataset" {...dataset} />
        {sets.length > 1 && <Picker label="Annotations" {...annotations} />}
        {catalog.orthologues.length > 0 && <Picker label="Orthologues" {...orthologues} />}
      </div>
      <Boundary key={JSON.stringify(asked)}>
        <Scores {...term} {...asked} />
      </Boundary>
    </>
  );
}
